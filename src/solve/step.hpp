// What a step is asked, and what it answers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/vec.hpp"

namespace tatter::solve {

// A held node is to end the step at `position`.
struct Target {
    int node = 0;
    Vec3f position;
    float stiffness = 0;  // N/m of a hand's spring; 0 for a pin
};

struct Holding {
    std::vector<Target> targets;  // at most one for a node
    std::vector<int> watched;     // at most the held nodes and one for each piece
};

// The wind gains velocity * sin(wave . position + phase).
struct Eddy {
    Vec3d wave;  // 1/m
    double phase = 0;
    Vec3d velocity;
};
using Eddies = std::array<Eddy, 6>;

struct ObstaclePlace {
    Vec3d centre;  // as the step begins
    Vec3d move;
};

enum class Effort : std::uint8_t {
    usual,
    extra,        // twice the Newton iterations
    untangling,   // that, and far longer to undo crossings; any that remain are accepted
    last_resort,  // that, and a step is accepted whenever it is finite
};

struct StepRequest {
    double step = 0;            // s
    bool second_order = false;  // needs a step of the same length before it
    bool from_rest = false;
    bool damage = true;
    Effort effort = Effort::usual;
    Vec3d gravity;
    Vec3d wind;
    Eddies eddies;
    double air_density = 0;                // kg/m^3
    double damping = 0;                    // 1/s in every direction
    std::vector<Holding> sheets;           // any beyond these are not held
    std::vector<ObstaclePlace> obstacles;  // one for each
};

struct WatchedNode {
    Vec3f position;
    Vec3f reaction;  // N, if pinned
};

struct SheetResult {
    bool severed = false;  // some yarn broke or pulled out
    int unlinked = 0;      // spans that lost their last yarn
    bool tense = false;    // some paper may be about to tear
    std::array<int, 2> breaks = {};
    std::vector<WatchedNode> watched;
};

struct StepResult {
    bool accepted = false;  // if not, the state is as it was
    bool moving = false;
    bool impact = false;
    double kinetic_energy = 0;  // J, of the last sheet; only for a step without damage
    std::vector<SheetResult> sheets;
};

}  // namespace tatter::solve
