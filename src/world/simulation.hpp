// Sheets that are solved together, so that they can touch. They step, recover and sleep as one.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "solve/solver.hpp"
#include "world/drape_cache.hpp"
#include "world/options.hpp"
#include "world/sheet.hpp"
#include "world/surroundings.hpp"

namespace tatter {

class Simulation {
public:
    // What a simulation with other mechanics leaves to this one.
    struct Legacy {
        std::span<Sheet* const> sheets;  // by index; null for one that starts afresh
        Drift drift;
        double time = 0;
        bool pins_glide = true;  // to their new places, or else are there in a step
    };
    // The scene, the specs and any steering must outlive it. Paper must have been given its grid.
    // No sheet is settled that can be taken over.
    Simulation(const Scene& scene, std::span<const SheetSpec* const> specs,
               const WorldOptions& options, const Legacy* legacy = nullptr,
               const Steering* steering = nullptr);

    Sheet& sheet(int index) { return sheets_.at(index); }

    // Takes one step of step_length from this time. Returns whether it was awake for it.
    bool step(double time);
    void reset();
    // The settled drapes that a reset starts from, encoded.
    std::string drapes();
    // Just before its scene's gravity, air, damping or colliders become those of `next`.
    void expect(const Scene& next, double time);
    const Drift& drift() const { return live_.drift; }

    // The first keeps the same number of bytes all through a run. It must come before the second.
    void keep_fields(Archive& archive) { solver_.keep(archive); }
    void keep(Archive& archive);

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
        Drift drift;

        bool is_sound() const {
            return is_count(recoveries) && are_sound(calm, recoil, smooth) &&
                   has_sound_doubles(drift);
        }
    };

    bool attempt(const solve::StepRequest& tried, double end_time);
    const Drape& start_of(std::size_t sheet);
    void take_over(const Legacy& legacy);
    void wake();
    void relax(double time);
    void part_sheets(const Legacy& legacy, bool strained);

    const Scene& scene_;
    WorldOptions options_;
    const Steering& steering_;
    std::vector<Body> bodies_;
    solve::Solver solver_;
    std::deque<Sheet> sheets_;
    std::vector<std::uint64_t> mechanics_;  // of each sheet that is to settle
    std::vector<std::optional<Drape>> starts_;
    Live live_;
    solve::StepRequest request_;  // kept, so that a step need not allocate
};

}  // namespace tatter
