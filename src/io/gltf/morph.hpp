// A run of poses as few and small morph targets.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace tatter::gltf {

struct Point {
    Vec3f position;
    Vec3f normal;  // of the front face
};
using Pose = std::vector<Point>;

// The vertices that a target moves, in order, and by how much.
struct Target {
    std::vector<std::uint32_t> vertices;
    std::vector<Point> moves;
};

struct Morph {
    std::vector<Target> targets;  // at most two for each pose
    std::vector<float> weights;   // for each pose in turn, one for each target
};

// What a normalised integer holds: a metre, or a unit of a normal, less room for a face's lift.
inline constexpr float widest_move = 0.995f;

// Of each coordinate.
struct Tolerance {
    float position = 0;  // m
    float normal = 0;
};

inline constexpr Tolerance rounding = {1.5e-5f, 4e-3f};  // half a step of 16 and of 8 bits

struct Reel {
    std::vector<Pose> poses;
    std::span<const float> times;
    Tolerance tolerance;
    // For each vertex, or for none: the time until which only rounding may move it.
    std::span<const float> exact_until;
};

// Some poses are keys, which differ from the base by one target. A pose between two keys blends
// them, and adds a target of its own for the vertices that this leaves too far out. So no more than
// three weights are above zero at any pose, and none is above one.
Morph morph_of(const Reel& reel, const Pose& base);

}  // namespace tatter::gltf
