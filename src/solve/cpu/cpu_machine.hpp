// The `scalar` and `cpu` back ends.
#pragma once

#include "solve/cpu/kernel_set.hpp"
#include "solve/machine.hpp"

namespace tatter::solve {

std::unique_ptr<Machine> make_cpu_machine(const Grid& grid, const KernelSet& kernels, int threads,
                                          std::shared_ptr<Profile> profile);

}  // namespace tatter::solve
