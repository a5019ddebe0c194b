#include "solve/machine.hpp"

#include <stdexcept>
#include <thread>

#include "solve/cpu/cpu_machine.hpp"
#if TATTER_GPU && !defined(__EMSCRIPTEN__)
#include "solve/gpu/gpu_machine.hpp"
#endif

namespace tatter::solve {

std::unique_ptr<Machine> make_machine(const Grid& grid, const BackendOptions& options) {
#ifdef __EMSCRIPTEN__
    // A page has one thread, and cannot wait for the GPU after each step.
    if (options.backend != Backend::cpu)
        throw std::runtime_error("a browser has only the cpu back end");
    return make_cpu_machine(grid, simd_kernels(), 1, nullptr);
#else
    if (options.backend == Backend::scalar)
        return make_cpu_machine(grid, scalar_kernels(), 1, options.profile);
    if (options.backend == Backend::cpu) {
        // With less than this for each, threads spend longer meeting than working.
        constexpr int nodes_per_thread = 1024;
        const int cores = static_cast<int>(std::thread::hardware_concurrency());
        const int useful = max(1, min(cores, grid.nodes() / nodes_per_thread));
        return make_cpu_machine(grid, simd_kernels(),
                                options.threads > 0 ? options.threads : useful, options.profile);
    }
#if TATTER_GPU
    if (!options.device) throw std::invalid_argument("the gpu back end needs a device");
    return make_gpu_machine(grid, options);
#else
    throw std::runtime_error("this build has no gpu back end: configure it with -DTATTER_GPU=ON");
#endif
#endif
}

}  // namespace tatter::solve
