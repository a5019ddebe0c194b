// A stack of deformers at one moment, as the numbers that the maps read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shape/options.hpp"
#include "shape/outline.hpp"
#include "shape/points.hpp"

namespace tatter::shape {

// In the order of `Deformer`.
enum class Kind : std::uint8_t { roll, curl, bend, fold, wave, drape, crumple, custom };

// Stacks of the same kinds differ only in their numbers, and so share one shader.
class Program {
public:
    // The numbers are 1 / width, 1 / height and two spare, and then eight for each deformer. A
    // host's has the time and its options instead.
    static constexpr std::size_t header_numbers = 4;
    static constexpr std::size_t map_numbers = 8;

    Program(const Stack& stack, const Outline& outline, double time);

    const std::vector<Kind>& kinds() const { return kinds_; }
    const std::vector<double>& numbers() const { return numbers_; }
    // What the 32-bit paths read: a whole number of vec4f.
    std::vector<float> block() const { return {numbers_.begin(), numbers_.end()}; }

    // If so, `map` is the only path that can run it.
    bool calls_host() const { return !customs_.empty(); }

    // In 64 bits.
    Point<double> map(Point<double> point) const;
    void map(Points& points) const;

private:
    std::vector<Kind> kinds_;
    std::vector<double> numbers_;
    std::vector<const DeformerType*> customs_;
    Outline outline_;
};

// The point of the flat sheet at these coordinates.
inline Point<double> flat_point(const Outline& outline, const Planar& at) {
    Point<double> point;
    point.position = {at[0], at[1], 0};
    point.u = clamp((at[0] / outline.width) + 0.5, 0.0, 1.0);
    point.v = clamp((at[1] / outline.height) + 0.5, 0.0, 1.0);
    return point;
}

// A roll's spiral ends at this share of its radius.
inline constexpr double roll_core_share = 0.08;

}  // namespace tatter::shape
