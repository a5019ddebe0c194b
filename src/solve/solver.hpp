// The implicit step of sheets that can touch each other, on any back end.
#pragma once

#include <memory>
#include <span>

#include "laws/obstacle.hpp"
#include "solve/backend.hpp"
#include "solve/region.hpp"
#include "solve/step.hpp"

namespace tatter::solve {

struct Member {
    const Body& body;
    const SheetSpec& spec;
    int hand_nodes = 0;  // the most that hands will hold at once
};

class Solver {
public:
    Solver(std::span<const Member> sheets, std::span<const laws::Obstacle> obstacles,
           const SolverSpec& spec, const BackendOptions& backend);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    Region& region(int sheet);
    // Valid until the next step.
    const StepResult& step(const StepRequest& request);
    std::size_t bytes() const;

    // As many as before. Their shapes are part of the programs, so a GPU compiles for a new one.
    void reshape(std::span<const laws::Obstacle> obstacles);
    void keep(Archive& archive);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter::solve
