#include "render/cloth/sheet_maps.hpp"

#include <algorithm>

#include "render/cloth/print.hpp"

namespace tatter::render {
namespace {

constexpr int tile = fray::Interlacing::tile;
constexpr int levels = 6;        // down to a texel for each tile
constexpr int print_texels = 2;  // to a crossing, at most

int whole_tiles(int crossings) {
    return (crossings + tile - 1) / tile * tile;
}

// The crossings in which a yarn along this axis goes over and under once, on average.
float crimp_period(const Weave& weave, int axis) {
    int turns = 0;
    for (int pick = 0; pick < weave.picks(); ++pick) {
        for (int end = 0; end < weave.ends(); ++end)
            turns += weave.warp_on_top(end, pick) != weave.warp_on_top(end + 1 - axis, pick + axis)
                         ? 1
                         : 0;
    }
    return min(
        2 * static_cast<float>(weave.ends() * weave.picks()) / static_cast<float>(max(turns, 1)),
        12.0f);
}

SheetUniforms uniforms_of(const Surface& surface, const Faces& faces) {
    const fray::YarnGrid grid(surface);
    const Weave& weave = surface.weave;
    SheetUniforms uniforms;
    for (int axis = 0; axis < 2; ++axis) {
        const auto [width, height] = axis == 0 ? surface.weft_section : surface.warp_section;
        uniforms.yarns_per_span[axis] = static_cast<float>(grid.per_span[axis]);
        uniforms.map_size[axis] = static_cast<float>(whole_tiles(grid.count[axis]));
        uniforms.spans[axis] = static_cast<float>(surface.grid[axis] - 1);
        uniforms.half_width[axis] = width / 2;
        uniforms.rise[axis] = height / 2 * grid.pitch[1 - axis];
        uniforms.crimp_length[axis] = crimp_period(weave, axis) * grid.pitch[axis];
    }
    uniforms.pitch = grid.pitch;
    uniforms.repeat = {weave.ends(), weave.picks()};
    uniforms.threads = {static_cast<int>(weave.weft.size()), static_cast<int>(weave.warp.size())};
    uniforms.span = std::ranges::max(rest_spans(surface));
    uniforms.ring_dyed = weave.ring_dyed ? 1 : 0;
    uniforms.printed = faces.front.empty() && faces.back.empty() ? 0 : 1;
    return uniforms;
}

template <class Item>
gpu::Buffer list_of(gpu::Device& device, const std::vector<Item>& items) {
    const auto bytes = std::as_bytes(std::span(items));
    gpu::Buffer buffer = device.create_buffer("weave", gpu::BufferKind::storage, bytes.size());
    device.write(buffer, bytes);
    return buffer;
}

std::vector<std::uint32_t> drawdown_bits(const Weave& weave) {
    const int count = weave.ends() * weave.picks();
    std::vector<std::uint32_t> bits((count + 31) / 32);
    for (int i = 0; i < count; ++i)
        bits[i / 32] |= weave.warp_on_top(i % weave.ends(), i / weave.ends()) ? 1U << (i % 32) : 0;
    return bits;
}

std::vector<Thread> all_threads(const Weave& weave) {
    static_assert(sizeof(Thread) == 4 * sizeof(float));
    std::vector<Thread> threads = weave.weft;
    threads.insert(threads.end(), weave.warp.begin(), weave.warp.end());
    return threads;
}

}  // namespace

SheetMaps::SheetMaps(gpu::Device& device, const Pipelines& pipelines, const Surface& surface,
                     const Faces& faces, const gpu::Texture& fibre_tile)
    : device_(&device), uniforms_(uniforms_of(surface, faces)) {
    const int width = whole_tiles(surface.ends());
    const int height = whole_tiles(surface.picks());
    if (max(width, height) > device.limits().texture_side) {
        throw gpu::Error("a sheet of " + std::to_string(surface.ends()) + " by " +
                         std::to_string(surface.picks()) +
                         " yarns is too large to draw: " + device.name() + " allows " +
                         std::to_string(device.limits().texture_side) + " each way");
    }
    uniform_buffer_ = device.create_buffer("sheet", gpu::BufferKind::uniform, sizeof(uniforms_));
    device.write(uniform_buffer_, std::as_bytes(std::span(&uniforms_, 1)));
    tiles_ = device.create_buffer("tiles", gpu::BufferKind::storage,
                                  sizeof(std::array<int, 2>) * (width / tile) * (height / tile));
    remains_ = device.create_texture("remains", {width, height});
    resources_ = {uniform_buffer_, device.create_sampler({}),
                  device.create_sampler({.repeat = true}), remains_};

    std::vector<gpu::Resource> spun = {list_of(device, drawdown_bits(surface.weave)),
                                       list_of(device, all_threads(surface.weave))};
    for (const char* const label : {"pick shapes", "warp shapes", "pick dyes", "warp dyes"}) {
        spun.emplace_back(
            device.create_texture(label, {.width = width, .height = height, .computed = true}));
        resources_.push_back(spun.back());
    }
    add_dispatch(pipelines.spin(), spun, tile / 8);
    resources_.emplace_back(
        make_prints(device, faces, print_texels * width, print_texels * height));
    resources_.emplace_back(fibre_tile);

    std::vector<gpu::Texture> averages;
    std::vector<gpu::Resource> first_levels;
    for (const char* const label : {"fronts", "backs", "states", "tilts"}) {
        averages.push_back(device.create_texture(label, {.width = width,
                                                         .height = height,
                                                         .format = gpu::Format::rgba16_float,
                                                         .levels = levels,
                                                         .computed = true}));
        first_levels.emplace_back(device.view_level(averages.back(), 0));
        resources_.emplace_back(averages.back());
    }
    add_dispatch(pipelines.average(), first_levels, tile / 8);
    for (int level = 1; level < levels; ++level) {
        // The tile at this level and a border of two texels, in groups of four.
        const int groups = ((tile >> level) + 4 + 3) / 4;
        for (const gpu::Texture& map : averages)
            add_dispatch(pipelines.halve(),
                         {device.view_level(map, level - 1), device.view_level(map, level)},
                         groups);
    }
}

void SheetMaps::add_dispatch(const Bake& bake, std::vector<gpu::Resource> own, int groups) {
    own.insert(own.begin(), tiles_);
    dispatches_.push_back(
        {bake.pipeline, device_->create_bind_group(bake.own, own),
         device_->create_bind_group(bake.sheet,
                                    {resources_.begin(), resources_.begin() + bake.sheet_bindings}),
         groups});
}

void SheetMaps::set_detail(const Detail& detail) {
    uniforms_.detail = detail;
    device_->write(uniform_buffer_, std::as_bytes(std::span(&uniforms_, 1)));
}

// Tiles side by side. The overhang and the map's padding copy the sheet's edge.
void SheetMaps::upload(const Surface& surface, const fray::Interlacing& interlacing, int first_tile,
                       int count) {
    const auto [end, pick] = interlacing.extent(first_tile).from;
    const int width = count * tile;
    std::vector<std::array<std::uint8_t, 4>> texels(static_cast<std::size_t>(width) * tile);
    for (int y = 0; y < tile; ++y) {
        for (int x = 0; x < width; ++x) {
            const int index = interlacing.grid().nearest(end + x, pick + y);
            const Crossing& crossing = surface.crossings[index];
            texels[(y * width) + x] = {crossing.warp, crossing.weft, crossing.fading,
                                       interlacing.depth(index)};
        }
    }
    device_->write(remains_, 0, {end, pick, width, tile}, std::as_bytes(std::span(texels)),
                   std::size_t{4} * width);
}

void SheetMaps::bake(const Surface& surface, const fray::Interlacing& interlacing,
                     std::span<const int> tiles) {
    std::vector<std::array<int, 2>> corners;
    for (std::size_t i = 0, first = 0; i < tiles.size(); ++i) {
        corners.push_back(interlacing.extent(tiles[i]).from);
        const bool row_ends = (tiles[i] + 1) % interlacing.tiles()[0] == 0;
        if (row_ends || i + 1 == tiles.size() || tiles[i + 1] != tiles[i] + 1) {
            upload(surface, interlacing, tiles[first], static_cast<int>(i + 1 - first));
            first = i + 1;
        }
    }
    device_->write(tiles_, std::as_bytes(std::span(corners)));
    gpu::Commands commands = device_->record();
    for (const Dispatch& dispatch : dispatches_) {
        commands.use(dispatch.pipeline);
        commands.bind(0, dispatch.own);
        commands.bind(sheet_group, dispatch.sheet);
        commands.dispatch(dispatch.groups, dispatch.groups,
                          static_cast<std::uint32_t>(tiles.size()));
    }
    device_->submit(std::move(commands));
}

}  // namespace tatter::render
