#include "tear/mask.hpp"

namespace tatter::tear {

Mask::Mask(const SheetSpec& sheet, const Lattice& lattice)
    : map_(sheet.mask.map), round_(sheet.round), size_(lattice.size), coverage_(lattice.count()) {
    constexpr int last = 8;  // samples run from side to side, so a whole cell has no cut corner
    for (int cell = 0; cell < lattice.count(); ++cell) {
        if (!lattice.has_span(cell, 0) || !lattice.has_span(cell, 1)) continue;
        int covered = 0;
        for (int y = 0; y <= last; ++y) {
            for (int x = 0; x <= last; ++x) {
                const Flat offset = {x * lattice.span(0) / last, y * lattice.span(1) / last};
                covered += level(Flat::of(lattice.rest(cell)) + offset) > 0 ? 1 : 0;
            }
        }
        coverage_[cell] = static_cast<float>(covered) / square(last + 1.0f);
    }
}

double Mask::level(Flat point) const {
    constexpr double white = 127.5;
    const double depth = round_ ? white * depth_in_ellipse(size_, {point.x, point.y}) : white;
    return map_ ? min(depth, picture_level(point)) : depth;
}

double Mask::picture_level(Flat point) const {
    const double x =
        clamp((((point.x / size_[0]) + 0.5) * map_->width) - 0.5, 0.0, map_->width - 1.0);
    const double y =
        clamp(((0.5 - (point.y / size_[1])) * map_->height) - 0.5, 0.0, map_->height - 1.0);
    const auto texel = [&](int dx, int dy) {
        const std::size_t row = min(static_cast<int>(y) + dy, map_->height - 1);
        return map_->levels[(row * map_->width) + min(static_cast<int>(x) + dx, map_->width - 1)];
    };
    const auto across = [&](int dy) {
        return std::lerp(texel(0, dy), texel(1, dy), x - std::floor(x));
    };
    return std::lerp(across(0), across(1), y - std::floor(y)) - 127.5;
}

}  // namespace tatter::tear
