// The `gpu` back end. See docs/gpu.md.
#pragma once

#include <memory>

#include "solve/machine.hpp"

namespace tatter::solve {

std::unique_ptr<Machine> make_gpu_machine(const Grid& grid, const BackendOptions& options);

}  // namespace tatter::solve
