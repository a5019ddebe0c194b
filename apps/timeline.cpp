#include "timeline.hpp"

#include "scene/input_error.hpp"
#include "scene/keyframes.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "world/pace.hpp"

namespace tatter::cli {
namespace {

void check_steps(std::int64_t steps) {
    if (steps <= limits::steps) return;
    throw InputError("at this timeScale the run would take more than the limit of " +
                     count_text(limits::steps) + " steps; shorten it or lengthen timestep");
}

}  // namespace

Timeline timeline_of(const Scene& scene, double fps, double from) {
    if (!scene.keyframes || std::ranges::none_of(scene.keyframes->tracks, &Track::sets_pace)) {
        Timeline even = {std::max(scene.seconds - from, 0.0) / scene.time_scale,
                         step_length(scene) / scene.time_scale, fps};
        check_steps(even.steps());
        return even;
    }
    std::vector<double> clock = {0};
    for (double time = from;;) {
        const Pace pace = pace_at(scene, time);
        const double step = step_length(pace.timestep, pace.time_scale);
        if (time + (step / 2) > scene.seconds) break;
        time += step;
        clock.push_back(clock.back() + (step / pace.time_scale));
        check_steps(std::ssize(clock) - 1);
    }
    const double seconds = clock.back();
    return {seconds, scene.timestep, fps, std::move(clock)};
}

}  // namespace tatter::cli
