#include "io/gltf/patches.hpp"

#include <algorithm>

namespace tatter::gltf {
namespace {

// Gives all of a map but the patches, and a border for filtering, its mean, which takes no room.
void keep_only(Bitmap& map, int face, const Part& part) {
    constexpr int tile = 16;
    const int columns = ((map.width - 1) / tile) + 1;
    const int rows = ((map.height - 1) / tile) + 1;
    std::vector<char> kept(static_cast<std::size_t>(columns) * rows);
    for (const Triangle& corners : part.triangles) {
        const auto range = [&](int axis, int texels, int tiles) {
            const auto tile_of = [&](int corner) {
                const float share = part.uvs[corners[corner]][axis];
                return static_cast<int>((axis == 0 && face == 1 ? 1 - share : share) *
                                        static_cast<float>(texels) / tile);
            };
            const auto [low, high] = std::minmax({tile_of(0), tile_of(1), tile_of(2)});
            return std::pair(max(low - 1, 0), min(high + 1, tiles - 1));
        };
        const auto [left, right] = range(0, map.width, columns);
        const auto [top, bottom] = range(1, map.height, rows);
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) kept[(y * columns) + x] = 1;
        }
    }
    std::array<std::uint64_t, 4> sums = {};
    for (std::size_t i = 0; i < map.pixels.size(); ++i) sums[i % 4] += map.pixels[i];
    for (std::uint64_t& sum : sums) sum /= map.pixels.size() / 4;
    std::uint8_t* pixel = map.pixels.data();
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x, pixel += 4) {
            if (kept[(y / tile * columns) + (x / tile)] == 0) std::ranges::copy(sums, pixel);
        }
    }
}

}  // namespace

void add_patched(Output& out, Part sheet, const std::vector<Patch>& patches,
                 const std::function<maps::Sheet()>& at_start, bool woven) {
    // A patch lies too low to cast a shadow, so what is under it must keep to its place.
    constexpr float clearance = 0.05e-3f;  // m
    sheet.exact_until.resize(sheet.uvs.size());
    for (const Patch& patch : patches) {
        for (const auto* const vertices : {&patch.corners, &patch.covered}) {
            for (const std::uint32_t vertex : *vertices)
                sheet.exact_until[vertex] = max(sheet.exact_until[vertex], out.times[patch.gone]);
        }
    }
    out.add(sheet);
    if (patches.empty()) return;

    Part part = {.name = sheet.name + "-untorn",
                 .lift = sheet.lift + clearance,
                 .tolerance = {rounding.position, sheet.tolerance.normal}};
    for (const Patch& patch : patches) {
        const auto first = static_cast<std::uint32_t>(part.uvs.size());
        for (const std::uint32_t corner : patch.corners) part.uvs.push_back(sheet.uvs[corner]);
        for (std::uint32_t i = 2; i < patch.corners.size(); ++i)
            part.triangles.push_back({first, first + i - 1, first + i});
        part.last = max(part.last, patch.gone);
    }
    maps::Sheet look = at_start();
    for (int face = 0; face < 2; ++face) {
        keep_only(look.faces[face].color, face, part);
        if (!woven) keep_only(look.faces[face].normal, face, part);
    }
    part.materials = out.materials.add(part.name, look, woven);
    Pose under;
    part.place = [&](std::size_t frame, Pose& pose) {
        sheet.place(frame, under);
        pose.resize(part.uvs.size());
        auto point = pose.begin();
        for (const Patch& patch : patches) {
            // It shrinks where it last lay, since its corners may already be far apart.
            const Point last = *point;
            for (const std::uint32_t corner : patch.corners)
                *point++ = frame < patch.gone ? under[corner] : last;
        }
    };
    out.add(part);
}

}  // namespace tatter::gltf
