// What a sheet of paper looks like now: all that a renderer or an exporter needs beside its spec.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "math/vec.hpp"
#include "shape/options.hpp"

namespace tatter {

struct PaperVertex {
    Vec3f position;                // m, in the world
    Vec3f normal;                  // of the front face
    Vec3f tangent;                 // unit, along the sheet's x
    std::array<float, 2> at = {};  // sheet coordinates, m
    float to_tear = 1;   // m to the nearest torn edge, which is exact only within a few millimetres
    float crumpled = 0;  // 0 to 1: how far the paper here has been bent past its yield
};

// A line where (x, y) . direction = offset in sheet coordinates: the middle of the hinge that the
// mesh bends through.
struct ShadedCrease {
    std::array<float, 2> direction = {1, 0};  // unit
    float offset = 0;                         // m
    float strength = 0;                       // -1 to 1; above 0 it is a ridge on the front
    // The stretch of the line that is creased, as m along (direction[1], -direction[0]).
    std::array<float, 2> extent = {-1e9f, 1e9f};
};

// A row of slits between two points in sheet coordinates.
struct ShadedPerforation {
    std::array<float, 2> from = {};
    std::array<float, 2> to = {};
    float pitch = 0;  // m
    float hold = 0;   // share of each pitch that is paper
};

// How a sheet that is not simulated came by its vertices: the stack maps the flat sheet in the
// sheet's unit, and the result, in metres, is turned and then shifted.
struct PaperPose {
    shape::Stack stack;
    double time = 0;  // s, as the stack sees it
    Mat3d turn = Mat3d::diagonal(1);
    Vec3d shift;
};

struct PaperSurface {
    std::vector<PaperVertex> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;  // anticlockwise from the front
    std::vector<ShadedCrease> creases;
    std::vector<ShadedPerforation> perforations;
    // Triangles from this one on belong to scraps that have come away, which framing ignores.
    std::optional<std::size_t> first_scrap;
    std::optional<PaperPose> pose;  // lets a renderer draw the exact shape at any detail
    std::optional<float> floor;     // m: the y of the ground, if the sheet has one to land on
};

}  // namespace tatter
