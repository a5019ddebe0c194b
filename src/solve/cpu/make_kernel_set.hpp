// Instantiates every wide kernel for one kind of lanes.
#pragma once

#include "solve/cpu/box_kernels.hpp"
#include "solve/cpu/galerkin_kernels.hpp"
#include "solve/cpu/grid_runner.hpp"

namespace tatter::solve {

template <class Lanes>
constexpr KernelSet make_kernel_set() {
    using Transfer = TransferKernels<Lanes>;
    using Galerkin = GalerkinKernels<Lanes>;
    using Lines = LineKernels<Lanes>;
    return {Lanes::count,           run_rows<Lanes>,        merge_boxes<Lanes>,
            Galerkin::weigh_rows,   Galerkin::coarsen_rows, Transfer::restrict_rows,
            Transfer::prolong_rows, Lines::factor_lines,    Lines::solve_lines};
}

}  // namespace tatter::solve
