#include "world/capacity.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#if TATTER_GPU
#include "gpu/device.hpp"
#endif

namespace tatter {

// docs/scenes.md says where these figures come from.
std::int64_t real_time_nodes(const BackendOptions& options) {
    constexpr std::int64_t without_simd = 600;
    constexpr double on_one_core = 2500;
    constexpr double scaling = 0.58;  // on denim, 16 cores do 5 times the work of one
    constexpr std::int64_t on_a_gpu = 60'000;
#if TATTER_GPU
    if (options.backend == Backend::gpu && options.device && options.device->is_software())
        return without_simd;
#endif
    if (options.backend != Backend::cpu)
        return options.backend == Backend::gpu ? on_a_gpu : without_simd;
#ifdef __EMSCRIPTEN__
    const int threads = 1;
#else
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const int threads = options.threads > 0 ? std::min(options.threads, cores) : cores;
#endif
    return std::llround(on_one_core * std::pow(threads, scaling));
}

}  // namespace tatter
