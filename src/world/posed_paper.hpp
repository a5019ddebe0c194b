// A sheet of paper that is shaped by deformers, and not simulated.
#pragma once

#include <optional>

#include "shape/grid.hpp"
#include "world/actor.hpp"
#include "world/shaping.hpp"

namespace tatter {

// A step only moves its clock and its memory. The vertices are worked out when they are asked for.
class PosedPaper : public Actor {
public:
    // `scene` and `spec` must outlive it.
    PosedPaper(const Scene& scene, const SheetSpec& spec, const BackendOptions& backend);

    bool step(double time) override;
    void reset() override;
    bool asleep() const override { return still_; }
    void tell_events(EventQueue& queue, int sheet, double time) override;

    void adjust(double time) override;
    void take_over(Actor& old, double time) override;
    void keep(Archive& archive) override;
    // Makes its grid fine enough for this shape too, so that it need not change on the way there.
    void make_room_for(const SheetSpec& later);

    SheetView view() override;
    // Exact, whatever the grid: in 64 bits, or in 32 on a GPU.
    Vec3d probe(const Pair& at) override;

    SheetReport report() override;
    std::uint64_t state_hash() override;

private:
    void lay_grid(const shape::Segments& segments);
    void carry_on(const shape::Player& from, double time);
    PaperPose pose_of(const shape::Moment& moment) const;
    shape::Program program_of(const PaperPose& pose) const;
    void update_surface();
    double stretch_percentile(double share);

    const Scene& scene_;
    const SheetSpec& spec_;
    bool on_gpu_;
    shape::Mapper mapper_;
    shape::Player player_;
    bool still_;
    std::size_t creases_told_;
    shape::Segments segments_ = {};
    Triple laid_for_ = {};  // the size and the unit
    shape::Points flat_;
    shape::Points shaped_;
    PaperSurface surface_;
    bool stale_ = true;
};

}  // namespace tatter
