// One sheet of a world, with what holds it.
#pragma once

#include <array>
#include <optional>

#include "sheet/picking.hpp"
#include "world/actor.hpp"
#include "world/drape_cache.hpp"
#include "world/grip.hpp"
#include "world/parts.hpp"
#include "world/world.hpp"

namespace tatter {

class Sheet : public Actor {
public:
    static constexpr int most_grips = 4;

    // The scene and the spec must outlive the sheet.
    Sheet(const Scene& scene, const SheetSpec& spec, const WorldOptions& options);

    // Where a pointer's ray first meets this sheet's material.
    std::optional<RayHit> pick(const Vec3d& origin, const Vec3d& direction) {
        return cast_ray(lattice(), surface(), origin, direction);
    }
    // Closes a hand at `style.at`, and returns its slot. Nothing, if there is no material there or
    // all four hands are in use. Of the style only `at`, `lift` and `pinch` count.
    std::optional<int> grab(const GrabSpec& style);
    // Aims a hand at an offset from where it closed.
    void drag(int slot, const Vec3d& offset);
    // Moves a hand away from the viewer by a mouse wheel's deltaY.
    void push(int slot, double wheel);
    void release(int slot);

    bool step(double time) override;
    void reset() final;
    bool asleep() const final;
    SheetView view() override { return &surface(); }
    Vec3d probe(const Pair& at) override { return position_at(lattice(), surface(), at); }
    SheetReport report() override;
    std::uint64_t state_hash() override { return solver_.state_hash(); }
    int recoveries() const override { return live_.recoveries; }
    std::size_t solver_bytes() const override { return solver_.bytes(); }

    const Lattice& lattice() const { return body_.lattice; }
    const Surface& surface();
    std::vector<Vec3f> velocities() { return solver_.velocities(); }

private:
    using Grips = std::array<std::optional<Grip>, most_grips>;

    struct ScriptedGrab {
        bool begun = false;
        std::optional<int> slot;
    };

    // All that reset forgets, beside the solver's own state.
    struct Live {
        Grips grips;
        std::vector<ScriptedGrab> script;
        std::vector<GrabReport> grabs;
        std::vector<HoldReport> holds;
        std::array<int, 2> breaks = {};
        std::size_t severed = 0;  // how many of the planned severings are done
        int recoveries = 0;
        double calm = 0;      // s for which nothing has moved
        double recoil = 0;    // s of extra effort left
        bool smooth = false;  // the last step can be built on to second order
    };

    void follow_script(double time);
    void follow_cuts(double now);
    Vec3d hold_offset(int hold, double time) const;
    bool holds_move(double from, double to) const;
    bool attempt(solve::StepRequest request, double end_time);
    void relabel();
    void wake();

    const Scene& scene_;
    const SheetSpec& spec_;
    Body body_;
    YarnField yarns_;
    std::vector<Severing> severings_ = plan_cuts(body_.lattice, spec_.cuts);
    Drape start_;
    solve::Solver solver_;
    Parts parts_;
    Live live_;
    Surface surface_;
    bool nodes_stale_ = true;
    bool crossings_stale_ = true;
};

}  // namespace tatter
