#include "scene/keyed.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "scene/keyframes.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

// The times at which each number is greatest, and then those at which each is least.
std::vector<double> extreme_times(const Keyframes& keyframes) {
    std::vector<double> times;
    std::vector<double> least;
    for (const Track& track : keyframes.tracks) {
        for (std::size_t i = 0; i < track.stops.back().value.size(); ++i) {
            const auto number = [i](const Track::Stop& stop) { return stop.value[i]; };
            times.push_back(std::ranges::max_element(track.stops, {}, number)->time);
            least.push_back(std::ranges::min_element(track.stops, {}, number)->time);
        }
    }
    std::ranges::sort(times);
    std::ranges::sort(least);
    times.insert(times.end(), least.begin(), least.end());
    return times;
}

}  // namespace

SceneFile lightened(const SceneFile& file) {
    Json document = *file.given;
    for (const char* const key : {"keyframes", "pointers", "states"}) document.erase(key);
    std::vector<std::shared_ptr<const StateTable>> states;
    states.reserve(file.scene.sheets.size());
    for (const SheetSpec& sheet : file.scene.sheets) states.push_back(sheet.states);
    if (file.format == Format::tatter && document.contains("sheets")) {
        for (Json& sheet : document["sheets"]) sheet.erase("states");
    }
    SceneFile light = file;
    light.given = std::make_shared<Json>(std::move(document));
    // The length of a `.paper` file's clip follows from its other keys.
    light.amendments.insert(light.amendments.begin(),
                            [keyframes = file.scene.keyframes, pointers = file.scene.pointers,
                             seconds = file.scene.seconds, states](Scene& scene) {
                                scene.keyframes = keyframes;
                                scene.pointers = pointers;
                                scene.seconds = seconds;
                                if (scene.sheets.size() != states.size()) return;
                                for (std::size_t i = 0; i < states.size(); ++i)
                                    scene.sheets[i].states = states[i];
                            });
    return light;
}

SceneFile keyed_at(const SceneFile& file, double time) {
    if (!file.scene.keyframes) return file;
    return with_settings(lightened(file), file.scene.keyframes->settings(time, time));
}

void try_keyframes(const SceneFile& file) {
    if (!file.scene.keyframes) return;
    const Keyframes& keyframes = *file.scene.keyframes;
    SceneFile light = lightened(file);
    std::map<double, std::size_t> moments;  // with the first keyframe of each
    for (std::size_t index = 0; const Keyframe& keyframe : keyframes.written)
        moments.emplace(keyframe.time, index++);
    const auto fault_at = [&](double time, double named_time) -> std::optional<std::string> {
        light.name = "at " + number_text(named_time) + " s";
        try {
            with_settings(light, keyframes.settings(time, time));
        } catch (const InputError& error) {
            return error.what();
        }
        return std::nullopt;
    };
    // Each moment takes a reading of the whole file, and a limit is most likely passed at an
    // extreme.
    const std::vector<double> extremes = extreme_times(keyframes);
    std::vector<double> times = extremes;
    for (const auto& [time, index] : moments) times.push_back(time);
    for (const double time : times) {
        const auto untried = moments.extract(time);
        if (untried.empty()) continue;
        const std::optional<std::string> fault = fault_at(time, time);
        if (!fault) continue;
        // A value stays after its keyframe, so the same fault may have begun at an earlier one.
        for (const double earlier : std::set(extremes.begin(), extremes.end())) {
            if (earlier < time && moments.contains(earlier) && fault_at(earlier, time) == fault)
                throw KeyError(path_to("keyframes", moments[earlier]), *fault_at(earlier, earlier));
        }
        throw KeyError(path_to("keyframes", untried.mapped()), *fault);
    }
}

}  // namespace tatter
