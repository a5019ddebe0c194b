// Chooses the kernels for the processor at hand.
#include <hwy/targets.h>

#include "solve/cpu/kernel_set.hpp"

namespace tatter::solve {

extern const KernelSet baseline_kernels;
#ifdef __x86_64__
extern const KernelSet avx2_kernels;
extern const KernelSet avx512_kernels;
#endif

const KernelSet& simd_kernels() {
#ifdef __x86_64__
    const std::int64_t supported = hwy::SupportedTargets();
    if ((supported & HWY_AVX3) != 0) return avx512_kernels;
    if ((supported & HWY_AVX2) != 0) return avx2_kernels;
#endif
    return baseline_kernels;
}

}  // namespace tatter::solve
