// The fields' part of `tatter bench`.
#pragma once

#include "commands.hpp"
#include "graphics.hpp"
#include "reports.hpp"

namespace tatter::cli {

FieldBench bench_field(const BenchOptions& options, Graphics& graphics);

}  // namespace tatter::cli
