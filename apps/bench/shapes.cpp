#include "bench/shapes.hpp"

#include "host.hpp"
#include "math/percentile.hpp"
#include "shape/grid.hpp"
#include "shape/mapping.hpp"

namespace tatter::cli {

ShapeBench bench_shapes(int rounds) {
    constexpr int side = 256;
    constexpr int frames_in_round = 30;
    const shape::Outline outline;
    const shape::Stack stack = {shape::Bend{}, shape::Wave{}, shape::Roll{}};
    const shape::Points flat = shape::flat_grid(outline, {side - 1, side - 1});

    shape::Points points;
    const auto milliseconds = [&](const shape::Mapper& mapper, double time) {
        points = flat;
        return processor_ms([&] { mapper(shape::Program(stack, outline, time), points); });
    };
    std::vector<double> scalar;
    std::vector<double> simd;
    for (int frame = 0; frame < rounds * frames_in_round; ++frame) {
        scalar.push_back(milliseconds(shape::map_scalar, frame / 30.0));
        simd.push_back(milliseconds(shape::map_simd, frame / 30.0));
    }
    return {{"bend", "wave", "roll"},
            side,
            processor_name(),
            percentile(scalar, 0.5),
            percentile(simd, 0.5)};
}

}  // namespace tatter::cli
