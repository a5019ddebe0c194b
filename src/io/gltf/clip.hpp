// A clip as a binary glTF 2.0 file, made in memory.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "scene/scene.hpp"
#include "sheet/artwork.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::gltf {

// Vertices, summed over the sheets and the frames. All are kept until the end.
inline constexpr std::int64_t most_points = 16'000'000;

class Clip {
public:
    // Both this and `add_frame` throw InputError for a scene that glTF cannot hold or a clip past
    // the limit, as soon as that can be told, and then change nothing. `frames` is 0 if it is not
    // known.
    Clip(const Scene& scene, std::int64_t frames);
    ~Clip();
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;

    // Times are in seconds and must rise. The first becomes 0.
    void add_frame(double time, const Scene& scene, const Snapshot& snapshot);
    // The camera frames a picture that is `aspect` times as wide as it is high. Call it once.
    std::string finish(const Artwork& artwork, double aspect);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter::gltf
