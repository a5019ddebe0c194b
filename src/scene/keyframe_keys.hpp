// The keys that direct a clip, in any format, and what ties keyframes to the keys that they move.
#pragma once

#include "scene/key.hpp"

namespace tatter {

namespace schema {

Key time_scale_key(double& time_scale);
Key keyframes_key(std::shared_ptr<const Keyframes>& keyframes);

}  // namespace schema

// Makes the tracks of the scene's keyframes. `declared` holds the format's keys, `given` is the
// file, and `full` the file with its defaults. Throws a KeyError that names the keyframe.
void lay_tracks(Scene& scene, const schema::Value& declared, const Json& given, const Json& full,
                std::vector<schema::Warning>& warnings);

}  // namespace tatter
