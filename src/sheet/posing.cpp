#include "sheet/posing.hpp"

namespace tatter {

PaperSurface flat_surface(const shape::Points& flat, const shape::Segments& segments, double unit) {
    const auto [across, down] = segments;
    PaperSurface surface;
    surface.triangles.reserve(std::size_t{2} * across * down);
    for (int row = 0; row < down; ++row) {
        for (int column = 0; column < across; ++column) {
            const std::uint32_t top_left = (row * (across + 1)) + column;
            const std::uint32_t bottom_left = top_left + across + 1;
            surface.triangles.push_back({top_left, bottom_left, top_left + 1});
            surface.triangles.push_back({bottom_left, bottom_left + 1, top_left + 1});
        }
    }
    surface.vertices.resize(flat.size());
    for (std::size_t i = 0; i < flat.size(); ++i) {
        const Vec3f at = vec_cast<float>(vec_cast<double>(flat.get(i).position) * unit);
        surface.vertices[i].at = {at.x, at.y};
    }
    return surface;
}

void place_vertices(PaperSurface& surface, const shape::Points& shaped, const PaperPose& pose,
                    double unit) {
    for (std::size_t i = 0; i < shaped.size(); ++i) {
        const auto point = shape::point_cast<double>(shaped.get(i));
        const auto [normal, tangent] = shape::facing(point.along_x, point.along_y);
        PaperVertex& vertex = surface.vertices[i];
        vertex.position = vec_cast<float>((pose.turn * (point.position * unit)) + pose.shift);
        vertex.normal = vec_cast<float>(pose.turn * normal);
        vertex.tangent = vec_cast<float>(pose.turn * tangent);
    }
}

std::vector<ShadedCrease> shaded_creases(const FinishSpec& finish, const Pair& size, double unit,
                                         const std::vector<shape::Crease>& marks) {
    std::vector<ShadedCrease> creases;
    const auto add = [&](double angle, double offset, double strength) {
        const auto [x, y] = shape::direction(angle);
        creases.push_back({{static_cast<float>(x), static_cast<float>(y)},
                           static_cast<float>(offset * unit),
                           static_cast<float>(strength)});
    };
    if (const std::optional<CreaseLines>& lines = finish.crease_lines) {
        const double across = lines->angle + 90;
        const double span = shape::Outline::of(size, unit).span(across);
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
