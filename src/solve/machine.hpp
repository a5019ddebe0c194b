// What the solver asks of a back end: memory, and a way to run a fixed list of passes over it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "solve/backend.hpp"
#include "solve/kernels/kernels.hpp"
#include "solve/memory.hpp"
#include "solve/multigrid.hpp"

namespace tatter::solve {

// Lets a pass run only if a counter is raised (or, with `inverted`, only if it is not). This is all
// the control flow that a program has, so a GPU can run one with no readback. No pass changes the
// counter that gates it. The default gate is always open.
struct Gate {
    Counter counter;
    bool inverted = false;
};

// Runs a kernel once for every node of a grid: the machine's own, or that of one sheet in it.
struct GridPass {
    GridKernel kernel;
    Grid grid;
};

// Runs a kernel once for each of `count` items or, with `length`, for min(count, length *
// per_entry) of them: `count` is then a capacity, and usually far more than there are.
struct ItemPass {
    ItemKernel kernel;
    int count = 0;
    Counter length = {};
    int per_entry = 1;
};

// Builds the multigrid from its matrix. Links must not change between two of these in a program.
struct FactorPass {};
struct PreconditionPass {};  // applies it: residual to correction

struct Pass {
    std::variant<GridPass, ItemPass, FactorPass, PreconditionPass> work;
    Gate gate = {};
};

struct Program {
    std::vector<Pass> passes;
    int counters = 0;  // how many are in use, from index 0
    int totals = 0;
    FloatArray results;  // read back after each run
};

// Valid until the machine next runs.
struct ProgramResult {
    std::span<const int> counters;
    std::span<const float> results;
};

class Machine {
public:
    Machine() = default;
    virtual ~Machine() = default;
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    // New arrays hold zeros. All are made before the first program is loaded.
    virtual FloatArray floats(int size) = 0;
    virtual IntArray ints(int size) = 0;
    virtual TallyArray tallies(int size) = 0;
    virtual void attach_multigrid(const MultigridFields& fields) = 0;

    // These cover the first values.size() elements of the array.
    virtual void write(FloatArray array, std::span<const float> values) = 0;
    virtual void write(IntArray array, std::span<const int> values) = 0;
    virtual void read(FloatArray array, std::span<float> values) = 0;
    virtual void read(IntArray array, std::span<int> values) = 0;
    // This begins at element `first`.
    virtual void write_from(FloatArray array, int first, std::span<const float> values) = 0;

    // Returns the number by which `run` knows the program.
    virtual int load(Program program) = 0;
    virtual void replace(int index, Program program) = 0;
    // Starts the first counters at `initial_counters` and the rest at zero, runs every pass in
    // order, and returns the counters and the first `result_count` results.
    virtual ProgramResult run(int program, std::span<const int> initial_counters,
                              int result_count) = 0;

    virtual std::size_t bytes() const = 0;
};

std::unique_ptr<Machine> make_machine(const Grid& grid, const BackendOptions& options);

}  // namespace tatter::solve
