#include "scene/keyframes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scene/json_text.hpp"

namespace tatter {

std::vector<double> Track::at(double time) const {
    constexpr double rounding = 1e-9;  // s; the step that ends on a cut must show it
    const auto next = std::ranges::upper_bound(stops, time + rounding, {}, &Stop::time);
    if (next == stops.begin()) return next->value;
    const Stop& last = *(next - 1);
    if (next == stops.end()) return last.value;
    const double share = next->ease((time - last.time) / (next->time - last.time));
    std::vector<double> value = last.value;
    for (std::size_t i = 0; i < value.size(); ++i) {
        value[i] = std::clamp(std::lerp(value[i], next->value[i], share), low, high);
        if (whole) value[i] = std::round(value[i]);
    }
    return value;
}

double Keyframes::end() const {
    double latest = 0;
    for (const Keyframe& keyframe : written) latest = std::max(latest, keyframe.time);
    return latest;
}

std::vector<std::string> Keyframes::settings(double time, double pace_time) const {
    std::vector<std::string> all = implied;
    for (const Track& track : tracks) {
        const std::vector<double> value = track.at(track.sets_pace() ? pace_time : time);
        all.push_back(track.key + "=" + (track.listed ? Json(value) : Json(value[0])).dump());
    }
    return all;
}

Pace pace_at(const Scene& scene, double time) {
    Pace pace = {scene.timestep, scene.time_scale};
    if (!scene.keyframes) return pace;
    for (const Track& track : scene.keyframes->tracks) {
        if (track.sets_pace())
            (track.key == "timestep" ? pace.timestep : pace.time_scale) = track.at(time)[0];
    }
    return pace;
}

}  // namespace tatter
