#include "shape/mapping.hpp"

#include <hwy/targets.h>

#include "shape/sweep.hpp"

namespace tatter::shape {

void sweep_baseline(const Sweep& job);
#ifdef __x86_64__
void sweep_avx2(const Sweep& job);
void sweep_avx512(const Sweep& job);
#endif

namespace {

struct OneLane {
    using Real = float;
    static constexpr std::size_t count = 1;

    static float load(const float* from) { return *from; }
    static void store(float* to, float value) { *to = value; }
};

[[gnu::flatten]] void sweep_scalar(const Sweep& job) {
    sweep<OneLane>(job);
}

void run(void (*path)(const Sweep&), const Program& program, Points& points) {
    if (program.calls_host()) return program.map(points);
    const std::vector<float> block = program.block();
    path({program.kinds(), block.data(), points.floats()});
}

auto* widest_sweep() {
#ifdef __x86_64__
    const std::int64_t supported = hwy::SupportedTargets();
    if ((supported & HWY_AVX3) != 0) return sweep_avx512;
    if ((supported & HWY_AVX2) != 0) return sweep_avx2;
#endif
    return sweep_baseline;
}

}  // namespace

void map_scalar(const Program& program, Points& points) {
    run(sweep_scalar, program, points);
}

void map_simd(const Program& program, Points& points) {
    static auto* const widest = widest_sweep();
    run(widest, program, points);
}

}  // namespace tatter::shape
