// Every way of running a stack, and random stacks to run.
#pragma once

#include <map>
#include <string>

#include "shape/mapping.hpp"
#include "support/dice.hpp"

#if TATTER_GPU
#include "render/shared_device.hpp"
#include "shape/gpu/gpu_mapper.hpp"
#endif

namespace tatter::shape::test {

using tatter::test::Dice;

// Those that work in 32 bits.
inline std::map<std::string, Mapper> all_mappers() {
    std::map<std::string, Mapper> mappers = {{"scalar", map_scalar}, {"simd", map_simd}};
#if TATTER_GPU
    mappers.emplace("gpu", GpuMapper(shared_device()));
#endif
    return mappers;
}

inline Point<double> map_one(const Mapper& mapper, const Program& program,
                             const Point<double>& point) {
    Points points(1);
    points.set(0, point_cast<float>(point));
    mapper(program, points);
    return point_cast<double>(points.get(0));
}

inline double largest_part(const Vec3d& v) {
    return std::isfinite(length(v)) ? max(abs(v.x), max(abs(v.y), abs(v.z))) : HUGE_VAL;
}

inline Outline random_outline(Dice& dice) {
    return {dice.between(0.5, 2), dice.between(0.5, 2), 1};
}

inline Planar random_place(Dice& dice, const Outline& outline) {
    return {dice.within(0.49 * outline.width), dice.within(0.49 * outline.height)};
}

// Over the whole range of most options, with its line on or near the sheet.
inline Deformer random_deformer(Dice& dice, Kind kind) {
    const double angle = dice.within(360);
    const auto pick = [&](int count) { return static_cast<int>(dice.between(0, count)); };
    const auto share = [&] { return dice.between(0, 1); };
    switch (kind) {
        case Kind::roll:
            return Roll{angle, dice.within(0.6), dice.between(0.03, 1), 0.2 * square(share())};
        case Kind::curl:
            return Curl{static_cast<Corner>(pick(4)), share(), dice.between(0.02, 1),
                        dice.within(40)};
        case Kind::bend:
            return Bend{dice.within(4), angle};
        case Kind::fold:
            return Fold{angle, dice.within(0.4), dice.within(180), dice.between(0.005, 0.5)};
        case Kind::wave:
            return Wave{0.3 * share(), dice.between(0.2, 2), 3 * share(), angle,
                        static_cast<Edge>(pick(5))};
        case Kind::drape:
            return Drape{0.6 * share(),
                         dice.between(0.5, 16),
                         dice.between(0.3, 4),
                         share(),
                         share(),
                         pick(2) == 0 ? Edge::top : Edge::bottom};
        case Kind::crumple:
        case Kind::custom:
            break;
    }
    return Crumple{share(), dice.between(0.5, 8), share(), pick(8)};
}

inline constexpr std::array all_kinds = {Kind::roll, Kind::curl,  Kind::bend,   Kind::fold,
                                         Kind::wave, Kind::drape, Kind::crumple};

}  // namespace tatter::shape::test
