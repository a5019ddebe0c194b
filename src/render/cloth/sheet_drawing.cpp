#include "render/cloth/sheet_drawing.hpp"

#include <algorithm>
#include <tuple>

#include "sheet/parallel.hpp"

namespace tatter::render {
namespace {

// Up to this many pixels between nodes, shadows found at the nodes are sharp enough,
constexpr float widest_far_span = 12;
// and up to this many between crossings, no single yarn shows.
constexpr float widest_far_crossing = 2;
constexpr float widest_thin_thread = 1.3f;  // pixels
constexpr float pixels_to_a_fibre = 40;
constexpr float least_fibre_budget = 16000;
constexpr float shadow_fibre_budget = 6000;
constexpr int most_shadow_steps = 2;    // as in threads.wgsl
constexpr int shadow_fibre_points = 3;  // as in fibres.wgsl

auto construction(const Surface& s) {
    return std::tie(s.size, s.grid, s.yarns_per_span, s.weave, s.warp_section, s.weft_section,
                    s.linear_density);
}

// Whether gaps show between yarns both ways, even where none is missing.
bool is_open_weave(const Surface& surface) {
    const auto narrowest = [](const std::vector<Thread>& threads, float width) {
        return width * std::ranges::min(threads, {}, &Thread::thickness).thickness;
    };
    return max(narrowest(surface.weave.warp, surface.warp_section[0]),
               narrowest(surface.weave.weft, surface.weft_section[0])) < 1;
}

// The size of a pixel where the sheet comes nearest in the picture.
float finest_pixel(const Surface& surface, const Frustum& view) {
    const float span = std::ranges::max(rest_spans(surface));
    float finest = 1;
    for (const SurfaceNode& node : surface.nodes) {
        const float pixel = view.pixel_at(node.position);
        if (pixel < finest && node.attachment != Attachment::retired &&
            view.sees(node.position, 2 * span))
            finest = pixel;
    }
    return finest;
}

}  // namespace

SheetDrawing::SheetDrawing(gpu::Device& device, Pipelines& pipelines, const Surface& surface,
                           const Faces& faces, const gpu::Texture& fibre_tile)
    : device_(device),
      pipelines_(pipelines),
      construction_(surface),
      maps_(device, pipelines, surface, faces, fibre_tile),
      interlacing_(surface) {
    construction_.nodes = std::vector<SurfaceNode>();
    construction_.crossings = std::vector<Crossing>();
}

bool SheetDrawing::suits(const Surface& surface) const {
    return construction(surface) == construction(construction_);
}

// Grows the buffer with room to spare, since a tear adds a little every frame.
template <class Item>
void SheetDrawing::fill(gpu::Buffer& buffer, gpu::BufferKind kind, const std::vector<Item>& items) {
    const auto bytes = std::as_bytes(std::span(items));
    if (!buffer || buffer.size < bytes.size()) {
        const std::uint64_t roomy = (items.size() + (items.size() / 2) + 1) * sizeof(Item);
        const bool fits = roomy <= device_.limits().storage_binding_size;
        buffer = device_.create_buffer("cloth geometry", kind,
                                       fits ? roomy : std::uint64_t{bytes.size()});
        group_ = {};
    }
    device_.write(buffer, bytes);
}

// The mesh's quads change only with its spans, and so with the interlacing.
void SheetDrawing::list_triangles(const Surface& surface) {
    const bool open = is_open_weave(surface);
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> ragged;
    indices.reserve(6 * mesh_.quads.size());
    for (const MeshQuad& quad : mesh_.quads) {
        bool any_cloth = false;
        bool any_gap = open;
        for (const int corner : {0, 1, surface.grid[0], surface.grid[0] + 1}) {
            any_cloth |= interlacing_.block(quad.cell + corner).any_cloth;
            any_gap |= interlacing_.block(quad.cell + corner).any_gap;
        }
        if (!any_cloth) continue;
        const auto& [a, b, c, d] = quad.corners;
        for (const std::uint32_t index : {a, b, c, a, c, d})
            (any_gap ? ragged : indices).push_back(index);
    }
    index_starts_[1] = static_cast<std::uint32_t>(indices.size());
    indices.insert(indices.end(), ragged.begin(), ragged.end());
    index_starts_[2] = static_cast<std::uint32_t>(indices.size());
    fill(index_buffer_, gpu::BufferKind::index, indices);
}

// Threads out of view still cast shadows.
void SheetDrawing::list_threads(const Frustum& view) {
    constexpr float margin = 3e-3f;  // m
    std::vector<std::pair<float, const fray::Course*>> order;
    order.reserve(threads_.courses().size());
    for (const fray::Course& course : threads_.courses()) {
        const std::span<const fray::Knot> knots = threads_.knots(course);
        const bool seen = std::ranges::any_of(
            knots, [&](const fray::Knot& knot) { return view.sees(knot.position, margin); });
        order.emplace_back(seen ? -positive_part(view.depth(knots[knots.size() / 2].position)) : 1,
                           &course);
    }
    std::ranges::sort(order);
    knots_.clear();
    knots_in_view_ = 0;
    for (const auto& [nearness, course] : order) {
        const std::span<const fray::Knot> knots = threads_.knots(*course);
        if (nearness <= 0) knots_in_view_ += knots.size();
        knots_.insert(knots_.end(), knots.begin(), knots.end());
    }
}

void SheetDrawing::choose_detail(const Surface& surface, float pixel, View view) {
    const fray::YarnGrid& grid = interlacing_.grid();
    const bool far = std::ranges::max(rest_spans(surface)) <= widest_far_span * pixel &&
                     std::ranges::min(grid.pitch) <= widest_far_crossing * pixel;
    shading_ = view != View::final ? Shading::diagnostic : far ? Shading::far : Shading::close;
    const float diameter = 2 * fray::free_radius(std::ranges::min(surface.linear_density));
    thread_part_ = diameter <= widest_thin_thread * pixel ? Part::thin_threads : Part::wide_threads;
    // A chord strays from its curve by the square of its length.
    detail_.thread_steps =
        clamp(static_cast<int>(1.9f * std::sqrt(grid.gauge() / pixel) - 0.7f), 1, 14);
    detail_.fibre_points =
        clamp(static_cast<int>(1.85f + std::sqrt(4e-4f / pixel) + (1.4e-4f / pixel)), 3, 16);
}

void SheetDrawing::update(const Surface& surface, double time, const Viewer& eye, View view) {
    build_mesh(surface, mesh_);
    const std::vector<int> tiles = interlacing_.update(surface, mesh_);
    const Frustum frustum(eye);
    // Each of these has its own members. Only the first, on this thread, uses the device.
    in_parallel(3, [&](int part) {
        if (part == 0) {
            if (!tiles.empty()) {
                maps_.bake(surface, interlacing_, tiles);
                list_triangles(surface);
            }
            fill(vertex_buffer_, gpu::BufferKind::vertex, mesh_.vertices);
            choose_detail(surface, finest_pixel(surface, frustum), view);
        } else if (part == 1) {
            if (!tiles.empty()) threads_.reroute(surface, mesh_, interlacing_);
            threads_.place(surface, mesh_, time);
            list_threads(frustum);
        } else {
            fibres_.clear();
            if (view == View::final) fibres_.add_cloth(frustum, surface, mesh_, interlacing_);
        }
    });
    fibres_.add_threads(frustum, std::span(knots_).first(knots_in_view_), view == View::final);
    fibres_.grow(max(frustum.pixels() / pixels_to_a_fibre, least_fibre_budget));
    detail_.fibres_seen = static_cast<int>(fibres_.fibres().size());
    fibres_.add_shadows(knots_);
    fibres_.grow(shadow_fibre_budget);
    maps_.set_detail(detail_);

    fill(knot_buffer_, gpu::BufferKind::storage, knots_);
    fill(fibre_buffer_, gpu::BufferKind::storage, fibres_.fibres());
    fill(plot_buffer_, gpu::BufferKind::storage, fibres_.plots());
    if (!group_) {
        std::vector<gpu::Resource> resources = maps_.resources();
        resources.insert(resources.end(), {knot_buffer_, fibre_buffer_, plot_buffer_});
        group_ = device_.create_bind_group(pipelines_.sheet_layout(), resources);
    }
}

void SheetDrawing::draw(gpu::Commands& commands, Part part, bool shadow) const {
    const auto which = static_cast<std::size_t>(part);
    std::size_t first = 0;
    std::size_t count = 0;
    if (part <= Part::ragged_cloth) {
        first = index_starts_[which];
        count = index_starts_[which + 1] - first;
    } else if (part == thread_part_) {
        count = 2 * (shadow ? knots_.size() * min(detail_.thread_steps, most_shadow_steps)
                            : knots_in_view_ * detail_.thread_steps);
    } else if (part == Part::fibres) {
        const std::size_t seen = detail_.fibres_seen;
        count = 2 * (shadow ? (fibres_.fibres().size() - seen) * shadow_fibre_points
                            : seen * detail_.fibre_points);
    }
    if (count == 0) return;
    commands.use(pipelines_.drawing(part, shadow ? Shading::depth : shading_));
    commands.bind(sheet_group, group_);
    if (part <= Part::ragged_cloth) {
        commands.use_mesh(vertex_buffer_, index_buffer_);
        commands.draw_indexed(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count));
    } else {
        commands.draw(static_cast<std::uint32_t>(count));
    }
}

}  // namespace tatter::render
