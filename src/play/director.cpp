#include "play/director.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "scene/documents.hpp"
#include "scene/file_formats.hpp"
#include "scene/keyed.hpp"
#include "scene/keyframes.hpp"

namespace tatter {

Director::Director(SceneFile file) {
    set_file(std::move(file));
}

SceneFile Director::changed(const SceneFile& file, std::span<const std::string> settings) const {
    try {
        Json document = *file.given;
        for (const std::string& setting : settings)
            apply_override(document, *files_->keys.value, setting);
        return with_document(file, std::move(document));
    } catch (const InputError&) {
        return with_settings(file, settings);  // which says what setting was at fault
    }
}

SceneFile Director::file_with(std::span<const std::string> settings) const {
    return changed(file(), settings);
}

void Director::set_file(SceneFile file) {
    const bool same_words = files_ && files_->whole.format == file.format &&
                            files_->whole.scene.extensions == file.scene.extensions;
    schema::Key keys =
        same_words ? files_->keys : file_format(file.format).defaults(file.scene.extensions);
    SceneFile light = lightened(file);
    files_ =
        std::make_shared<const Files>(Files{std::move(file), std::move(light), std::move(keys)});
    stale_ = true;
    untouched_ = nullptr;
    read_keyframes();
}

void Director::set_cue(const Instant& cue) {
    const auto& keyframes = file().scene.keyframes;
    const bool moves = keyframes && std::min(cue.pace_time, cue_.pace_time) < keyframes->end();
    cue_ = cue;
    if (moves) read_keyframes();
}

void Director::read_keyframes() {
    std::vector<std::string> cued;
    if (const auto& keyframes = file().scene.keyframes)
        cued = keyframes->settings(cue_.time, cue_.pace_time);
    if (cued == cued_) return;
    cued_ = std::move(cued);
    stale_ = true;
    untouched_ = nullptr;
}

void Director::set_layer(std::vector<std::string> settings, Touch touch) {
    stale_ = stale_ || touch || touch_;
    touch_ = std::move(touch);
    if (settings == layer_) return;
    layer_ = std::move(settings);
    stale_ = true;
    untouched_ = nullptr;
}

void Director::keep(Archive& archive) {
    Instant cue = cue_;
    archive.keep(cue);
    Archive::check(is_time(cue.time) && is_time(cue.pace_time));
    if (archive.loading()) set_cue(cue);
}

bool Director::finished() const {
    const auto& keyframes = file().scene.keyframes;
    return !stale_ && (!keyframes || cue_.pace_time >= keyframes->end());
}

Scene Director::compose() {
    if (!untouched_) {
        std::vector<std::string> settings = cued_;
        settings.insert(settings.end(), layer_.begin(), layer_.end());
        untouched_ = settings.empty()
                         ? std::shared_ptr<const SceneFile>(files_, &files_->whole)
                         : std::make_shared<const SceneFile>(changed(files_->light, settings));
    }
    Scene scene = untouched_->scene;
    if (touch_) touch_(scene);
    stale_ = false;
    return scene;
}

}  // namespace tatter
