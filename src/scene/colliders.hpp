// Solid things that simulated sheets cannot enter.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scene/tuples.hpp"

namespace tatter {

enum class ColliderType : std::uint8_t { plane, sphere, capsule, box };

struct ColliderSpec {
    ColliderType type = ColliderType::plane;
    Triple point = {0, 0, 0};    // on a plane, or the centre of any other
    Triple normal = {0, 1, 0};   // of a plane, toward the free side
    double radius = 0.05;        // m, of a sphere or a capsule
    Triple from = {-0.1, 0, 0};  // the ends of a capsule's axis, from `point`
    Triple to = {0.1, 0, 0};
    Triple size = {0.1, 0.1, 0.1};  // m, of a box
    Triple rotation = {0, 0, 0};    // of a box: degrees about the world's x, then y, then z
    double friction = 0.4;
    std::vector<PathRow> path;  // from no offset at time 0
    bool visible = true;
    std::string color = "#8a8f98";
};

}  // namespace tatter
