// What a file comes to at a moment: its keyframes, and then a layer over them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "math/archive.hpp"
#include "scene/load.hpp"
#include "scene/value.hpp"

namespace tatter {

// When the keyframes are read, in simulated seconds: for a step, at its end, but the pace at its
// start.
struct Instant {
    double time = 0;
    double pace_time = 0;
};

// Copies share their file, so a change can be tried on one and then kept.
class Director {
public:
    using Touch = std::function<void(Scene&)>;

    explicit Director(SceneFile file);

    const SceneFile& file() const { return files_->whole; }
    // That file after these settings.
    SceneFile file_with(std::span<const std::string> settings) const;
    void set_file(SceneFile file);
    void set_cue(const Instant& cue);
    void set_layer(std::vector<std::string> settings, Touch touch);
    // The cue alone.
    void keep(Archive& archive);

    // Whether `compose` might give another scene than it last did.
    bool stale() const { return stale_; }
    bool finished() const;
    // Throws InputError if the keyframes or the layer break a rule of the format.
    Scene compose();
    // The file that was last composed, with every default.
    const Json& composed() const { return *untouched_->full; }

private:
    struct Files {
        SceneFile whole;
        SceneFile light;
        schema::Key keys;  // of their format, kept as they take long to make
    };

    void read_keyframes();
    SceneFile changed(const SceneFile& file, std::span<const std::string> settings) const;

    std::shared_ptr<const Files> files_;
    Instant cue_;
    std::vector<std::string> cued_;  // the keyframes' settings
    std::vector<std::string> layer_;
    Touch touch_;
    bool stale_ = true;
    std::shared_ptr<const SceneFile> untouched_;  // null when out of date
};

}  // namespace tatter
