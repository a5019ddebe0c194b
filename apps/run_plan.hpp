// What the options of a run come to, and what it should warn of.
#pragma once

#include "commands.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "world/world.hpp"

namespace tatter::cli {

// These four throw InputError for an option that does not fit the scene.
SceneFile file_for(const RunOptions& options);
std::vector<Pair> probes_for(const RunOptions& options, const Scene& scene);  // in metres
FrameRange frames_for(const RunOptions& options, const Timeline& timeline);
Outputs outputs_for(const RunOptions& options, const Scene& scene, const FrameRange& range);

Backend best_backend(const Scene& scene, Graphics& graphics);
Artwork artwork_of(const Scene& scene, Progress& progress);

// For a run that draws nothing, which sets no text and paints no washes.
void warn_of_unreadable_images(Scene scene, Progress& progress);
void warn_of_empty_hands(const World& world, const Report& report, Progress& progress);

}  // namespace tatter::cli
