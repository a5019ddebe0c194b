// Runs any of the solver's kernels in its tracing context.
#pragma once

#include "solve/gpu/kernel_trace.hpp"
#include "solve/kernels/kernels.hpp"

namespace tatter::solve {

void trace_kernel(const GridKernel& kernel, const Grid& grid, const Pages& pages,
                  KernelTrace& trace);
void trace_kernel(const ItemKernel& kernel, const Pages& pages, KernelTrace& trace);

}  // namespace tatter::solve
