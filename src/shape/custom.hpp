// Deformers and behaviors that a host has written. They are callbacks, so they run on the CPU.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "shape/behaviors.hpp"

namespace tatter::shape {

struct CustomOption {
    std::string name;
    double initial = 0;
    double low = 0;
    double high = 1;
    std::string help = {};
};

struct CustomType {
    std::string name;
    std::string help = {};
    std::vector<CustomOption> options = {};  // at most most_custom_options
    bool follows_clock = false;
};

struct CustomCall {
    std::span<const double> options;
    Outline outline;
    double time = 0;  // s
};

struct DeformerType : CustomType {
    // Where a point goes. `share` is its place on the flat sheet, from 0 to 1.
    std::function<Vec3d(const CustomCall&, const Vec3d& position, const Planar& share)> map;
    int segments = 48;  // that a grid needs along each side
};

// Its first option is the progress that playback moves.
struct BehaviorType : CustomType {
    std::function<Expansion(const CustomCall&)> expand;
    double duration = 2;  // s from progress 0 to 1
};

}  // namespace tatter::shape
