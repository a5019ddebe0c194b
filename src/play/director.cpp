#include "play/director.hpp"

#include <utility>

#include "scene/keyed.hpp"
#include "scene/keyframes.hpp"

namespace tatter {

Director::Director(SceneFile file) {
    set_file(std::move(file));
}

void Director::set_file(SceneFile file) {
    SceneFile light = lightened(file);
    files_ = std::make_shared<const Files>(Files{std::move(file), std::move(light)});
    stale_ = true;
    untouched_ = nullptr;
    set_cue(cue_);
}

void Director::set_cue(const Instant& cue) {
    cue_ = cue;
    std::vector<std::string> cued;
    if (const auto& keyframes = file().scene.keyframes)
        cued = keyframes->settings(cue.time, cue.pace_time);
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
        untouched_ =
            settings.empty()
                ? std::shared_ptr<const SceneFile>(files_, &files_->whole)
                : std::make_shared<const SceneFile>(with_settings(files_->light, settings));
    }
    Scene scene = untouched_->scene;
    if (touch_) touch_(scene);
    stale_ = false;
    return scene;
}

}  // namespace tatter
