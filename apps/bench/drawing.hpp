// The benchmark of drawing cloth.
#pragma once

#include "bench/reports.hpp"
#include "commands.hpp"
#include "graphics.hpp"

namespace tatter::cli {

// Simulates the scene's gesture once, then times whole frames of its first sheet: intact and from
// afar, and torn and from close by.
DrawingBench bench_drawing(const BenchOptions& options, Graphics& graphics);

}  // namespace tatter::cli
