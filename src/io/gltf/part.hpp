// A mesh whose triangles stay the same while its vertices move.
#pragma once

#include <functional>

#include "io/gltf/materials.hpp"
#include "io/gltf/morph.hpp"

namespace tatter::gltf {

using Triangle = std::array<std::uint32_t, 3>;  // anticlockwise from the front
using Uv = std::array<float, 2>;                // from the top left of the front

struct Part {
    std::string name;
    std::vector<Triangle> triangles = {};
    std::vector<Uv> uvs = {};  // none for a plain material
    MaterialPair materials = {};
    // m from the middle to each face. Path tracers cull nothing, so the faces must not coincide.
    float lift = 0;
    Tolerance tolerance = {};
    std::vector<float> exact_until = {};  // as in Reel
    bool grows = false;                   // its triangles come into being one after another
    std::size_t first = 0;                // it is shown from this frame,
    std::size_t last = 0;                 // to this one
    // Called for the frames in order, with the pose of the one before if there is one.
    std::function<void(std::size_t frame, Pose& pose)> place = {};
};

// What the parts of a clip are written to.
struct Output {
    Container file;
    Materials materials{file};
    std::vector<float> times;  // s, for each frame

    void add(const Part& part);
    // One that keeps its shape through the whole clip. Returns its mesh.
    int add_rigid(const Part& part, const Pose& shape);
};

inline float lift_of(double thickness) {
    return clamp(static_cast<float>(thickness) / 2, 0.05e-3f, 0.15e-3f);
}

}  // namespace tatter::gltf
