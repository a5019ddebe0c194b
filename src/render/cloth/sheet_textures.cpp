#include "render/cloth/sheet_textures.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "render/cloth/weave_tile.hpp"
#include "render/cloth/yarn_grid.hpp"
#include "render/cloth/yarn_map.hpp"

namespace tatter::render {
namespace {

// Mirrors Sheet in viewer.wgsl.
struct SheetUniforms {
    std::array<float, 2> yarns_per_span;
    std::array<float, 2> repeat;
    std::array<float, 2> map_size;
    std::array<float, 2> tile_size;
    std::array<float, 2> crown_share;  // of the warp that is seen, on the front and on the back
    float span;
    float unused = 0;
};

// A change to one crossing can make or unmake cloth this far away: a block, and a float beyond it.
constexpr int interlacing_reach = 5;

std::array<float, 2> floats(int a, int b) {
    return {static_cast<float>(a), static_cast<float>(b)};
}

gpu::Texture upload_tile(gpu::Device& device, const std::vector<Image>& levels) {
    const int count = static_cast<int>(levels.size());
    gpu::Texture texture = device.create_texture(
        "weave tile", {.width = levels[0].width, .height = levels[0].height, .levels = count});
    for (int level = 0; level < count; ++level) {
        upload(device, texture, level, 0, 0, levels[level]);
    }
    return texture;
}

float crown_share(const std::vector<Image>& levels) {
    const Texel& mean = levels.back().at(0, 0);
    return max(mean[2] / max(mean[0], 1e-3f), 0.05f);
}

void upload_levels(gpu::Device& device, const gpu::Texture& map, int end, int pick, Image tile) {
    constexpr std::array box = {0.5f, 0.5f};
    for (int level = 0; level < map_levels; ++level) {
        upload(device, map, level, end >> level, pick >> level, tile);
        tile = halved(tile, box);
    }
}

auto construction(const Surface& s) {
    return std::tie(s.size, s.grid, s.yarns_per_span, s.weave.rows, s.warp_section, s.weft_section);
}

}  // namespace

SheetTextures::SheetTextures(gpu::Device& device, const gpu::Layout& layout, const Surface& surface,
                             bool diagnostic)
    : seen_(surface),
      diagnostic_(diagnostic),
      tiles_{(surface.ends() + map_tile - 1) / map_tile,
             (surface.picks() + map_tile - 1) / map_tile} {
    seen_.nodes = {};
    seen_.crossings.clear();

    const gpu::TextureSpec map = {
        .width = tiles_[0] * map_tile, .height = tiles_[1] * map_tile, .levels = map_levels};
    if (max(map.width, map.height) > device.limits().texture_side) {
        throw gpu::Error("a sheet of " + std::to_string(surface.ends()) + " by " +
                         std::to_string(surface.picks()) +
                         " yarns is too large to draw: " + device.name() + " allows " +
                         std::to_string(device.limits().texture_side) + " each way");
    }
    look_ = device.create_texture("yarn look", map);
    state_ = device.create_texture("yarn state", diagnostic ? map : gpu::TextureSpec{});

    const std::vector<Image> front = make_weave_tile(surface, Face::front);
    const std::vector<Image> back = make_weave_tile(surface, Face::back);
    const std::array uniforms = {
        SheetUniforms{floats(surface.yarns_per_span[0], surface.yarns_per_span[1]),
                      floats(surface.weave.ends(), surface.weave.picks()),
                      floats(map.width, map.height),
                      floats(front[0].width, front[0].height),
                      {crown_share(front), crown_share(back)},
                      std::ranges::max(rest_spans(surface))}};
    const gpu::Buffer buffer =
        device.create_buffer("sheet", gpu::BufferKind::uniform, sizeof(uniforms));
    device.write(buffer, std::as_bytes(std::span(uniforms)));
    group_ = device.create_bind_group(
        layout, {buffer, look_, state_, upload_tile(device, front), upload_tile(device, back),
                 device.create_sampler({}), device.create_sampler({.repeat = true})});
}

bool SheetTextures::suit(const Surface& surface, bool diagnostic) const {
    return construction(surface) == construction(seen_) && (diagnostic_ || !diagnostic);
}

std::vector<bool> SheetTextures::changed_tiles(const Surface& surface) const {
    std::vector<bool> changed(static_cast<std::size_t>(tiles_[0]) * tiles_[1],
                              seen_.crossings.empty());
    if (seen_.crossings.empty()) {
        return changed;
    }
    const YarnGrid grid(surface);
    constexpr int run = 16;
    const auto tiles_near = [&](int axis, int from, int to) {
        // The overhang and the map's padding copy the sheet's edge.
        const int margin = map_margin + interlacing_reach;
        return std::pair(
            from - margin <= grid.first[axis] ? 0 : (from - margin) / map_tile,
            to + margin >= grid.last[axis] ? tiles_[axis] - 1 : (to + margin) / map_tile);
    };
    for (int pick = 0; pick < grid.count[1]; ++pick) {
        for (int end = 0; end < grid.count[0]; end += run) {
            const int count = min(run, grid.count[0] - end);
            if (std::memcmp(&surface.crossing(end, pick), &seen_.crossing(end, pick),
                            count * sizeof(Crossing)) == 0) {
                continue;
            }
            const auto [left, right] = tiles_near(0, end, end + count - 1);
            const auto [bottom, top] = tiles_near(1, pick, pick);
            for (int y = bottom; y <= top; ++y) {
                std::fill_n(changed.begin() + ((y * tiles_[0]) + left), right - left + 1, true);
            }
        }
    }
    return changed;
}

void SheetTextures::update(gpu::Device& device, const Surface& surface) {
    const std::vector<bool> changed = changed_tiles(surface);
    if (std::ranges::find(changed, true) == changed.end()) {
        return;
    }
    interlacing_ = find_interlacing(surface);
    for (int tile = 0; tile < tiles_[0] * tiles_[1]; ++tile) {
        if (!changed[tile]) {
            continue;
        }
        const int end = tile % tiles_[0] * map_tile;
        const int pick = tile / tiles_[0] * map_tile;
        upload_levels(device, look_, end, pick, bake_look(surface, interlacing_, end, pick));
        if (diagnostic_) {
            upload_levels(device, state_, end, pick, bake_state(surface, end, pick));
        }
    }
    seen_.crossings = surface.crossings;
}

}  // namespace tatter::render
