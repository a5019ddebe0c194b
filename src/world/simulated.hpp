// Simulated sheets as they are shown: what the solver wrote, with the deformers run over it.
#pragma once

#include "sheet/picking.hpp"
#include "tear/torn_mesh.hpp"
#include "world/actor.hpp"
#include "world/hosted_shape.hpp"
#include "world/simulation.hpp"

namespace tatter {

// A step moves only its deformers: the world steps each Simulation once for all its sheets.
class Simulated : public Actor {
public:
    // All of these must outlive it.
    Simulated(const Scene& scene, Simulation& simulation, Sheet& sheet)
        : scene_(scene), simulation_(simulation), sheet_(sheet), shape_(sheet.spec()) {}

    Sheet& sheet() { return sheet_; }

    bool step(double time) override;
    void reset() override { shape_.reset(); }
    bool asleep() const override { return simulation_.asleep() && shape_.is_still(); }
    void adjust(double time) override { shape_.take_over(shape_, time); }
    void take_over(Actor& old, double time) override;
    void keep(Archive& archive) override { shape_.keep(archive); }
    void tell_events(EventQueue& queue, int sheet, double time) override;

    bool close_hand(std::uint64_t owner, const GrabSpec& style) override;
    void aim_hand(std::uint64_t owner, const Vec3d& offset) override;
    void open_hand(std::uint64_t owner) override;
    std::optional<double> hand_force(std::uint64_t owner) const override;
    std::uint64_t hand_owner(int slot) const override { return sheet_.hands().owner_of(slot); }

    SheetView view() override;
    Vec3d probe(const Pair& at) override;
    SheetReport report() override;
    std::uint64_t state_hash() override { return sheet_.state_hash(); }

    // Where a pointer's ray first meets the material as it is drawn.
    std::optional<RayHit> pick(const Vec3d& origin, const Vec3d& direction);

private:
    std::vector<Frame> node_frames();
    HostedShape::Sampler sampler(const std::vector<Frame>& nodes) const;
    const Surface& shown_cloth();
    const PaperSurface& shown_paper();
    void list_triangles(const std::vector<Frame>& frames);

    const Scene& scene_;
    Simulation& simulation_;
    Sheet& sheet_;
    HostedShape shape_;
    Surface cloth_;
    PaperSurface paper_;
    tear::TornMesh mesh_;
    int mesh_revision_ = -1;
};

// Without a grid of its own, paper gets about 1,200 square cells. Either way it gets as many as its
// deformers need.
std::array<int, 2> simulated_grid(const SheetSpec& paper);

}  // namespace tatter
