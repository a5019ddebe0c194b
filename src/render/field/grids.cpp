#include "render/field/grids.hpp"

#include "sheet/posing.hpp"

namespace tatter::render::field {

Grid face_grid(const shape::Segments& segments) {
    const PaperSurface square = flat_surface(shape::flat_grid({1, 1, 1}, segments), segments, 1);
    Grid grid = {{}, square.triangles};
    for (const PaperVertex& vertex : square.vertices) {
        grid.floats.insert(grid.floats.end(), {vertex.at[0] + 0.5f, vertex.at[1] + 0.5f});
    }
    return grid;
}

Grid rim_grid(const shape::Segments& segments) {
    Grid grid;
    std::uint32_t next = 0;
    for (int edge = 0; edge < 4; ++edge) {
        const int along = edge % 2;
        const float side = edge < 2 ? 1 : 0;
        for (int step = 0; step <= segments[along]; ++step, next += 2) {
            std::array<float, 5> vertex = {side, side, 0, 0, 0};
            vertex[along] = static_cast<float>(step) / static_cast<float>(segments[along]);
            vertex[3 - along] = (2 * side) - 1;
            for (const float lower : {0.0f, 1.0f}) {
                vertex[4] = lower;
                grid.floats.insert(grid.floats.end(), vertex.begin(), vertex.end());
            }
            if (step == 0) continue;
            grid.triangles.push_back({next - 2, next - 1, next});
            grid.triangles.push_back({next, next - 1, next + 1});
        }
    }
    return grid;
}

}  // namespace tatter::render::field
