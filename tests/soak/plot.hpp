// A small random scene, kept as data so that it can be changed in mid-run and written out again.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "support/dice.hpp"

namespace tatter::test {

struct PlottedSheet {
    enum class Kind : std::uint8_t { paper, cloth, strip };
    enum class Pins : std::uint8_t { none, top, corners, top_and_bottom };

    Kind kind = Kind::paper;
    std::array<double, 2> size = {};  // m
    std::array<int, 2> grid = {};     // of paper
    Pins pins = Pins::none;
    std::string keys;  // the rest, as JSON without its braces
};

struct PlottedCollider {
    Vec3d point;
    double radius = 0;  // of a sphere around it; 0 for a floor
    std::string keys;
};

struct Plot {
    static constexpr double panel = 0.1;  // m between a strip's perforations

    explicit Plot(Dice& dice);
    std::string text() const;

    std::vector<PlottedSheet> sheets;
    std::vector<PlottedCollider> colliders;
    double reach = 0;  // m, the longest side of a sheet
    double timestep = 1.0 / 120;
    Vec3d gravity = {0, -9.81, 0};
    Vec3d wind;
    double air_density = 1.2;
    double gusts = 0;
};

std::string json_of(double value);
std::string json_of(const Vec3d& value);

}  // namespace tatter::test
