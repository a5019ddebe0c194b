#include "lab/rig.hpp"

#include <cctype>
#include <nlohmann/json.hpp>

#include "scene/load.hpp"
#include "scene/schema.hpp"

namespace tatter::lab {
namespace {

std::string file_name_of(const std::string& words) {
    std::string name;
    for (const char letter : words) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '.') {
            name += letter;
        } else if (!name.ends_with('-')) {
            name += '-';
        }
    }
    return name + ".tatter";
}

}  // namespace

World Rig::start(const std::string& name, Scene scene) const {
    const int rate = settings_[index_].rate;
    scene.timestep = 1.0 / rate;
    const std::string file_name =
        file_name_of(findings_.experiment + " " + name + (fine() ? " fine " : " coarse ") +
                     std::to_string(rate));
    SceneFile file = parse_file(format_json(schema::scene_key(scene).value->write()),
                                {.name = file_name, .overrides = plan_.overrides});
    if (plan_.on_scene) plan_.on_scene(file_name, format_json(*file.minimal));
    WorldOptions options;
    options.solver = plan_.backend;
    return {std::move(file.scene), options};
}

void Rig::note(const std::string& name, const std::string& unit, const Aim& aim, double measured) {
    std::vector<Reading>& readings = findings_.readings;
    auto reading = std::ranges::find(readings, name, &Reading::name);
    if (reading == readings.end())
        reading = readings.insert(
            reading, {name, unit, aim, std::vector<std::optional<double>>(settings_.size())});
    reading->measured[index_] = measured;
}

}  // namespace tatter::lab
