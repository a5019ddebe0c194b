#include "solve/cpu/make_kernel_set.hpp"
#include "solve/cpu/scalar_lanes.hpp"

namespace tatter::solve {

const KernelSet& scalar_kernels() {
    static constexpr KernelSet set = make_kernel_set<ScalarLanes>();
    return set;
}

}  // namespace tatter::solve
