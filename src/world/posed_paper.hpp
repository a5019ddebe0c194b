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

    SheetView view() override;
    // Exact, whatever the grid: in 64 bits, or in 32 on a GPU.
    Vec3d probe(const Pair& at) override;

    SheetReport report() override;
    std::uint64_t state_hash() override;

private:
    PaperPose pose_of(const shape::Moment& moment) const;
    shape::Program program_of(const PaperPose& pose) const;
    void update_surface();
    double stretch_percentile(double share);

    const SheetSpec& spec_;
    double timestep_;
    bool on_gpu_;
    shape::Mapper mapper_;
    shape::Player player_;
    bool still_;
    shape::Segments segments_ = {};
    shape::Points flat_;
    shape::Points shaped_;
    PaperSurface surface_;
    bool stale_ = true;
};

}  // namespace tatter
