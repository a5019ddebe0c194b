#include "world/shaping.hpp"

#include <stdexcept>

#include "sheet/posing.hpp"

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
    return shaded_creases(sheet.finish, sheet.size, sheet.unit, marks);
}

}  // namespace tatter
