// The benchmark of the strip.
#pragma once

#include "bench/reports.hpp"

namespace tatter::cli {

// Times frames of `toilet-roll` as the last of its paper lands on the pile, and in turns with them
// the steps of a small swinging sheet, on one thread.
StripBench bench_strip(int rounds);

}  // namespace tatter::cli
