#include "window/scene_source.hpp"

#include <nlohmann/json.hpp>

namespace tatter::window {

SceneSource::SceneSource(const Engine& engine, const ViewOptions& options)
    : engine_(engine), options_(options) {
    saved();
}

tt_source SceneSource::source() {
    setting_texts_.clear();
    for (const std::string& setting : settings_) setting_texts_.push_back(setting.c_str());
    tt_source source = tt_source_default();
    source.name = options_.scene.c_str();
    source.preset = options_.preset ? options_.preset->c_str() : nullptr;
    source.settings = setting_texts_.data();
    source.setting_count = setting_texts_.size();
    return source;
}

tt_source SceneSource::read(bool scripted) {
    settings_ = options_.settings;
    const tt_source whole = source();
    const auto file =
        nlohmann::json::parse(engine_.get<const char*>(tt_check, &whole, TT_WITHOUT_DEFAULTS));
    engine_.take_warnings();  // loading it gives them again
    has_grabs_ = false;
    const nlohmann::json sheets = file.value("sheets", nlohmann::json::array());
    for (std::size_t i = 0; sheets.is_array() && i < sheets.size(); ++i) {
        if (!sheets[i].contains("grabs")) continue;
        has_grabs_ = true;
        if (!scripted) settings_.push_back("sheets." + std::to_string(i) + ".grabs=[]");
    }
    return source();
}

bool SceneSource::saved() {
    // Some editors remove the file for a moment as they save it, and others empty it.
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(options_.scene, missing);
    const std::uintmax_t size = std::filesystem::file_size(options_.scene, missing);
    if (missing || size == 0) return false;
    return std::exchange(stamp_, {time, size}) != Stamp{time, size};
}

}  // namespace tatter::window
