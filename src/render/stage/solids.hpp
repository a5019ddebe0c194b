// Smooth solids, made by stretching a skin over rings.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace tatter::render::hall {

inline constexpr Vec3d up = {0, 1, 0};

struct Coating {
    Vec3f color;        // linear
    float sheen = 0;    // 0 to 1
    float masonry = 0;  // 1 for stone laid in courses
};

// An ellipse, by its half axes.
struct Ring {
    Vec3d centre;
    Vec3d u;
    Vec3d v;
};

struct Knot {
    Vec3d centre;
    double radius = 0;
};

struct Solids {
    // Mirrors Vertex in solids.wgsl.
    struct Vertex {
        Vec3f position;
        Vec3f normal;
        Coating coating;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    // An end is open unless its ring is very small.
    void loft(std::span<const Ring> rings, int sides, const Coating& coating);
    // With rounded ends. It must nowhere run along `side`.
    void tube(std::span<const Knot> knots, const Vec3d& side, int sides, const Coating& coating);
    void tube(std::initializer_list<Knot> knots, const Vec3d& side, int sides,
              const Coating& coating) {
        tube(std::span(knots.begin(), knots.end()), side, sides, coating);
    }
};

}  // namespace tatter::render::hall
