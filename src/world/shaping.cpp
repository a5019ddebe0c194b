#include "world/shaping.hpp"

#include <stdexcept>

#if TATTER_GPU
#include "shape/gpu/gpu_mapper.hpp"
#endif

namespace tatter {

shape::Player player_for(const SheetSpec& sheet) {
    return {sheet.shape, shape::Outline::of(sheet.size, sheet.unit),
            sheet.material.stock ? look_of(*sheet.material.stock).takes_set : 0};
}

shape::Player player_after(const shape::Player& old, const SheetSpec& sheet, double time) {
    shape::Player player = player_for(sheet);
    player.take_over(old, time);
    return player;
}

shape::Mapper mapper_for(const BackendOptions& options) {
    if (options.backend == Backend::scalar) return shape::map_scalar;
    if (options.backend == Backend::cpu) return shape::map_simd;
#if TATTER_GPU
    if (!options.device) throw std::invalid_argument("the gpu back end needs a device");
    return shape::GpuMapper(options.device);
#else
    throw std::runtime_error("this build has no gpu back end: configure it with -DTATTER_GPU=ON");
#endif
}

std::vector<ShadedCrease> shaded_creases(const SheetSpec& sheet,
                                         const std::vector<shape::Crease>& marks) {
    std::vector<ShadedCrease> creases;
    const auto add = [&](double angle, double offset, double strength) {
        const auto [x, y] = shape::direction(angle);
        creases.push_back({{static_cast<float>(x), static_cast<float>(y)},
                           static_cast<float>(offset * sheet.unit),
                           static_cast<float>(strength)});
    };
    if (const std::optional<CreaseLines>& lines = sheet.finish.crease_lines) {
        const double across = lines->angle + 90;
        const double span = shape::Outline::of(sheet.size, sheet.unit).span(across);
        for (const double position : lines->positions) {
            add(across, (position - 0.5) * span, lines->strength);
        }
    }
    constexpr double full_depth = 18;  // degrees
    for (const shape::Crease& mark : marks) {
        // A fold toward the front leaves a valley there.
        add(mark.angle, mark.offset, clamp(-mark.depth / full_depth, -1.0, 1.0));
    }
    return creases;
}

}  // namespace tatter
