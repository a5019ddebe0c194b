// The kernels that are compiled once for each width of SIMD, and the ones that are not.
#pragma once

#include "solve/cpu/hierarchy.hpp"
#include "solve/cpu/host_memory.hpp"
#include "solve/kernels/kernels.hpp"

namespace tatter::solve {

// What one row of a grid pass adds to the totals.
struct RowSums {
    static constexpr int most = 2;
    int count = 0;
    std::array<Total, most> totals;
    std::array<float, most> sums = {};
};

struct KernelSet {
    int lanes;
    void (*run_rows)(const GridKernel&, const HostMemory&, int begin, int end, RowSums* by_row);
    void (*merge_boxes)(const MergeBoxes&, const HostMemory&, int coarse_row);

    // These take the first of a task's rows.
    void (*weigh_rows)(const Hierarchy&, int row, float* scratch);
    void (*coarsen_rows)(const Hierarchy&, int row, float* scratch);

    // These take the first of a group of rows.
    void (*restrict_rows)(const Hierarchy&, int row);
    void (*prolong_rows)(const Hierarchy&, int row);  // x replaces the correction, y adds to it

    // These take the first of a pack of lines.
    void (*factor_lines)(const LineLevel&, int rows, int line);
    void (*solve_lines)(const LineLevel&, int rows, int line);
};

const KernelSet& scalar_kernels();
// The widest set that this processor runs.
const KernelSet& simd_kernels();

void run_items(const ItemKernel& kernel, const HostMemory& memory, int begin, int end);
bool scatters(const ItemKernel& kernel);

}  // namespace tatter::solve
