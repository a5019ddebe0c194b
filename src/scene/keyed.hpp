// A file as its keyframes make it.
#pragma once

#include "scene/load.hpp"

namespace tatter {

// The same file, quicker to read again: its keyframes, states and pointers are left out of its
// document, and handed to each new scene as they are.
SceneFile lightened(const SceneFile& file);

SceneFile keyed_at(const SceneFile& file, double time);

// Throws a KeyError for the first keyframe that breaks a rule between keys.
void try_keyframes(const SceneFile& file);

}  // namespace tatter
