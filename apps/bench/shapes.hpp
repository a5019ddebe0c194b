// The benchmark of deformers.
#pragma once

#include "bench/reports.hpp"

namespace tatter::cli {

// Times one stack over one grid, on the scalar path and on one SIMD thread in turns.
ShapeBench bench_shapes(int rounds);

}  // namespace tatter::cli
