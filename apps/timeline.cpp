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

// In strides, so that a run which is far too long is refused before its clock is written out.
std::int64_t steps_at_least(const Scene& scene, double from) {
    constexpr int stride = 100;
    constexpr std::int64_t error = stride * limits::keyframes;  // a stride at each change of pace
    std::int64_t steps = -error;
    for (double time = from; time < scene.seconds && steps <= limits::steps; steps += stride) {
        const Pace pace = pace_at(scene, time);
        time += stride * step_length(pace.timestep, pace.time_scale);
    }
    return steps;
}

}  // namespace

Timeline timeline_of(const Scene& scene, double fps, double from) {
    if (!scene.keyframes || std::ranges::none_of(scene.keyframes->tracks, &Track::sets_pace)) {
        Timeline even = {std::max(scene.seconds - from, 0.0) / scene.time_scale,
                         step_length(scene) / scene.time_scale, fps};
        check_steps(even.steps());
        return even;
    }
    check_steps(steps_at_least(scene, from));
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
