// The implicit step of one sheet, on any back end.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sheet/body.hpp"
#include "sheet/cut.hpp"
#include "sheet/pieces.hpp"
#include "sheet/yarn_field.hpp"
#include "solve/backend.hpp"

namespace tatter::solve {

// A held node is to end the step at `position`.
struct Target {
    int node = 0;
    Vec3f position;
    float stiffness = 0;  // N/m of a hand's spring; 0 for a pin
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
    double drag = 0;              // 1/s across the cloth, relative to the wind
    double damping = 0;           // 1/s in every direction
    std::vector<Target> targets;  // at most one for a node
    std::vector<int> watched;     // at most the held nodes and one for each piece
};

struct WatchedNode {
    Vec3f position;
    Vec3f reaction;  // N, if pinned
};

struct StepResult {
    bool accepted = false;  // if not, the state is as it was
    bool moving = false;
    bool impact = false;
    bool severed = false;   // some yarn broke or pulled out
    bool unlinked = false;  // the links changed
    std::array<int, 2> breaks = {};
    double kinetic_energy = 0;  // J; only for a step without damage
    std::vector<WatchedNode> watched;
};

// By node, for the span along each axis and for the cell above and to the right.
struct Deformation {
    std::array<std::vector<float>, 2> strain;
    std::array<std::vector<float>, 2> slip;  // m
    std::vector<float> features;             // not 0 if the cell is intact
};

class Solver {
public:
    // `hand_nodes` is the most nodes that hands will hold at once.
    Solver(const Body& body, const MaterialSpec& material, const SolverSpec& spec, int hand_nodes,
           const BackendOptions& backend);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    // Forgets all that has happened. Follow it with set_fixed and set_loose.
    void restart(const std::vector<Vec3f>& positions, const Vec3f& velocity,
                 const YarnField& yarns);
    // By node. Both kinds stay where they are put, and retired ones no longer collide.
    void set_fixed(const std::vector<char>& pinned, const std::vector<char>& retired);
    // Names the pieces that nothing holds.
    void set_loose(const Pieces& pieces, const std::vector<int>& loose);
    // Between steps. The links may change.
    void sever(std::span<const Severing> severings);

    StepResult step(const StepRequest& request);

    std::vector<Vec3f> positions();
    std::vector<Vec3f> velocities();
    Deformation deformation();
    Links links();
    std::array<YarnGaps, 2> gaps();
    std::uint64_t state_hash();
    std::size_t bytes() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter::solve
