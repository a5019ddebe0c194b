// Sheets that are solved together, so that they can touch. They step, recover and sleep as one.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "solve/solver.hpp"
#include "world/drape_cache.hpp"
#include "world/options.hpp"
#include "world/sheet.hpp"

namespace tatter {

class Simulation {
public:
    // The scene and the specs must outlive it. Paper must have been given its grid.
    Simulation(const Scene& scene, std::span<const SheetSpec* const> specs,
               const WorldOptions& options);

    Sheet& sheet(int index) { return sheets_.at(index); }

    // Takes one step of Scene::timestep from this time. Returns whether it was awake for it.
    bool step(double time);
    void reset();
    // Each sheet carries on from the one at its index in `old`, unless that is null.
    void take_over(std::span<Sheet* const> old, double time);
    void keep_awake() { live_.calm = 0; }

    // A step that breaks nothing, with only the pins holding and everything as it is at `time`.
    solve::StepResult step_quietly(solve::StepRequest request, double time);

    bool asleep() const;
    int recoveries() const { return live_.recoveries; }
    std::size_t bytes() const { return solver_.bytes(); }

private:
    struct Live {
        int recoveries = 0;
        double calm = 0;      // s for which nothing has moved
        double recoil = 0;    // s of extra effort left
        bool smooth = false;  // the last step can be built on to second order
    };

    bool attempt(solve::StepRequest request, double end_time);
    void wake();
    void relax(double time);

    const Scene& scene_;
    std::vector<Body> bodies_;
    solve::Solver solver_;
    std::deque<Sheet> sheets_;
    std::vector<Drape> starts_;
    Live live_;
};

}  // namespace tatter
