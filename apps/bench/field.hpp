// The fields' part of `tatter bench`.
#pragma once

#include "bench/reports.hpp"
#include "commands.hpp"
#include "graphics.hpp"

namespace tatter::cli {

FieldBench bench_field(const BenchOptions& options, Graphics& graphics);

}  // namespace tatter::cli
