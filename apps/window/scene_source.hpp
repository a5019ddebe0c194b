// The scene that the window shows, as its file now stands.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "window/engine.hpp"
#include "window/view.hpp"

namespace tatter::window {

class SceneSource {
public:
    // Both must outlive it.
    SceneSource(const Engine& engine, const ViewOptions& options);

    // Valid until the next call. Unless `scripted`, it leaves out the scene's own grabs, which
    // would pull against the user's.
    tt_source read(bool scripted);
    // Whether the file had any when it was last read.
    bool has_grabs() const { return has_grabs_; }
    // Whether it has been saved since the last call.
    bool saved();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    tt_source source();

    const Engine& engine_;
    const ViewOptions& options_;
    std::vector<std::string> settings_;
    std::vector<const char*> setting_texts_;
    bool has_grabs_ = false;
    Stamp stamp_;
};

}  // namespace tatter::window
