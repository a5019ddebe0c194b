#include "render/paper/drawing.hpp"

#include <algorithm>
#include <numeric>

#include "render/paper/crumples.hpp"
#include "render/paper/refine.hpp"
#include "render/surfels.hpp"

namespace tatter::render::paper {
namespace {

using gpu::BufferKind;

constexpr int shade_texels = 30000;
constexpr int ambient_texels = 5000;
constexpr float off_sheet_mark = 1000;   // as a distance to a tear; see face.wgsl
constexpr float tear_reach = 0.005f;     // m
constexpr float far_from_tear = 0.011f;  // m; past FAR in edges.wgsl

template <class T>
bool send(gpu::Device& device, gpu::Buffer& buffer, BufferKind kind, const std::vector<T>& items) {
    return refill(device, buffer, kind, std::as_bytes(std::span(items)));
}

// Within a band the triangles keep their order, in which neighbours share vertices.
std::vector<std::array<std::uint32_t, 3>> by_depth(const PaperSurface& paper,
                                                   const std::vector<float>& depths, int bands) {
    const auto [nearest, farthest] = std::ranges::minmax(depths);
    const float scale = static_cast<float>(bands - 1) / (farthest - nearest + 1e-9f);
    const auto band = [&, low = nearest](const std::array<std::uint32_t, 3>& triangle) {
        const float mean = (depths[triangle[0]] + depths[triangle[1]] + depths[triangle[2]]) / 3;
        return clamp(static_cast<int>((mean - low) * scale), 0, bands - 1);
    };
    std::vector<std::size_t> next(bands + 1);
    for (const auto& triangle : paper.triangles) ++next[band(triangle) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::array<std::uint32_t, 3>> sorted(paper.triangles.size());
    for (const auto& triangle : paper.triangles) sorted[next[band(triangle)]++] = triangle;
    return sorted;
}

}  // namespace

Drawing::Drawing(gpu::Device& device, Programs& programs, const SheetSpec& spec, std::size_t index,
                 const Faces& faces)
    : device_(device),
      programs_(programs),
      flat_(shape::Outline::of(spec.size, spec.unit)),
      unit_(spec.unit),
      outline_(spec),
      look_(look_of(spec, outline_)),
      uniforms_(device),
      shade_(device, programs.shade_passes(), look_.size, shade_texels, sheet_shift(index)),
      ambient_(device, programs.ambient_passes(), look_.size, ambient_texels, sheet_shift(index)) {
    set_look(spec);
    cut_edges();
    print(faces);
}

bool Drawing::suits(const SheetSpec& spec) const {
    return spec.unit == unit_ && static_cast<float>(spec.size[0]) == look_.size[0] &&
           static_cast<float>(spec.size[1]) == look_.size[1];
}

void Drawing::restyle(const SheetSpec& spec) {
    if (bake::Outline outline(spec); outline != outline_) {
        outline_ = std::move(outline);
        cut_edges();
    }
    set_look(spec);
}

void Drawing::set_look(const SheetSpec& spec) {
    look_ = look_of(spec, outline_);
    look_.shade_texel = shade_.texel();
    features_.stock = *spec.material.stock;
    features_.aged = look_.aging > 0;
    group_ = {};
}

void Drawing::cut_edges() {
    features_.cut = outline_.is_cut();
    for (int i = 0; i < 2; ++i)
        tears_[i] = bake::upload(device_, "tears", outline_.tears(i), gpu::Format::rgba16_float);
    layout_ = 0;
}

void Drawing::print(const Faces& faces) {
    features_.front_printed = !faces.front.empty();
    features_.back_printed = !faces.back.empty();
    for (int i = 0; i < 2; ++i) {
        const Bitmap& face = i == 0 ? faces.front : faces.back;
        prints_[i] =
            face.empty() ? programs_.tiles().blank() : bake::upload(device_, "print", face);
    }
    group_ = {};
}

void Drawing::update(const PaperSurface& given, const Viewer& eye, View view) {
    const std::optional<PaperSurface> finer = refined(given, flat_, unit_, eye);
    const PaperSurface& paper = finer ? *finer : given;
    lit_ = view == View::final;
    if (const std::uint64_t layout = layout_of(paper); layout != layout_) {
        layout_ = layout;
        lay_out(paper);
    }
    const std::vector<float> crumpling = crumpling_of(paper);
    update_look(paper, std::ranges::any_of(crumpling, [](float share) { return share > 0; }));
    update_faces(paper, crumpling, eye);
    if (!lit_) return;
    shade_.update(paper);
    ambient_.update(paper);
    send(device_, rim_mesh_.vertices, BufferKind::vertex, rim_.vertices(paper));
}

void Drawing::lay_out(const PaperSurface& paper) {
    const Chart chart(paper, look_.size);
    shade_.lay_over(chart);
    ambient_.lay_over(chart);
    rim_ = Rim(paper, chart, outline_, look_.size);
    const std::vector<std::uint32_t> indices = rim_.indices();
    send(device_, rim_mesh_.indices, BufferKind::index, indices);
    rim_mesh_.count = static_cast<std::uint32_t>(indices.size());

    std::vector<bool> on_sheet(paper.vertices.size());
    for (const auto& triangle : paper.triangles) {
        if (!covers_sheet(paper, triangle)) continue;
        for (const std::uint32_t corner : triangle) on_sheet[corner] = true;
    }
    off_sheet_.clear();
    for (std::uint32_t i = 0; i < on_sheet.size(); ++i) {
        if (!on_sheet[i]) off_sheet_.push_back(i);
    }
}

void Drawing::update_faces(const PaperSurface& paper, const std::vector<float>& crumpling,
                           const Viewer& eye) {
    std::vector<PaperVertex> vertices = paper.vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i].crumpled = crumpling[i];
        // A leap to "no tear near" would be carried past a triangle's side as a hole.
        vertices[i].to_tear = min(vertices[i].to_tear, far_from_tear);
    }
    for (const std::uint32_t index : off_sheet_) vertices[index].to_tear = off_sheet_mark;
    send(device_, faces_.vertices, BufferKind::vertex, vertices);

    std::vector<float> depths(vertices.size());
    distance_ = 0;
    for (std::size_t i = 0; i < depths.size(); ++i) {
        const float depth = length(vertices[i].position - eye.origin);
        distance_ += depth / static_cast<float>(depths.size());
        depths[i] = sheer() ? -depth : depth;
    }
    send(device_, faces_.indices, BufferKind::index, by_depth(paper, depths, sheer() ? 8192 : 24));
    faces_.count = static_cast<std::uint32_t>(3 * paper.triangles.size());
}

void Drawing::update_look(const PaperSurface& paper, bool crumpled) {
    std::vector<std::array<float, 4>> lines;
    for (const auto& [direction, offset, strength, extent] : paper.creases) {
        lines.push_back({direction[0], direction[1], offset, strength});
        lines.push_back({extent[0], extent[1], 0, 0});
    }
    for (const auto& [from, to, pitch, hold] : paper.perforations) {
        lines.push_back({from[0], from[1], to[0], to[1]});
        lines.push_back({pitch, hold, 0, 0});
    }
    look_.creases = static_cast<std::uint32_t>(paper.creases.size());
    look_.perforations = static_cast<std::uint32_t>(paper.perforations.size());
    features_.slit = !paper.perforations.empty();
    features_.torn = std::ranges::any_of(
        paper.vertices, [](const PaperVertex& vertex) { return vertex.to_tear < tear_reach; });

    std::vector<float> numbers;
    features_.stack.clear();
    look_.wrinkles = 0;
    if (paper.pose) {
        const shape::Program program(paper.pose->stack, flat_, paper.pose->time);
        // The other deformers are smooth, and the vertices' normals already follow them.
        if (std::ranges::any_of(program.kinds(), [](shape::Kind kind) {
                return kind == shape::Kind::fold || kind == shape::Kind::crumple;
            })) {
            features_.stack = program.kinds();
            numbers = program.block();
        }
        look_.wrinkles = crushing_of(paper.pose->stack);
    }
    if (paper.pose || crumpled) {
        const Mat3d turn = paper.pose ? paper.pose->turn : body_frame(paper);
        look_.turn_x = vec_cast<float>(turn.x);
        look_.turn_y = vec_cast<float>(turn.y);
        look_.turn_z = vec_cast<float>(turn.z);
    }
    uniforms_.set(look_);

    const bool wrinkled = std::ranges::count(features_.stack, shape::Kind::crumple) > 0;
    bool stale = !group_ || wrinkled != features_.wrinkled || crumpled != features_.crumpled;
    features_.wrinkled = wrinkled;
    features_.crumpled = crumpled;
    stale |= send(device_, lines_, BufferKind::storage, lines);
    stale |= send(device_, stack_, BufferKind::storage, numbers);
    if (stale) bind();
}

void Drawing::bind() {
    group_ = device_.create_bind_group(
        programs_.sheet_layout(), programs_.tiles().resources(features_, {uniforms_.buffer(),
                                                                          {lines_, stack_},
                                                                          prints_,
                                                                          tears_,
                                                                          shade_.texture(),
                                                                          ambient_.texture()}));
}

void Drawing::prepare(gpu::Commands& commands, const FrameGroups& frame) const {
    shade_.draw(commands, frame);
    ambient_.draw(commands, frame);
}

void Drawing::draw(gpu::Commands& commands, Phase phase) {
    if (phase == Phase::shadow) {
        draw(commands, faces_, Part::shadow);
    } else if (phase == Phase::opaque) {
        if (!sheer()) draw(commands, faces_, lit_ ? Part::face : Part::diagnostic);
    } else if (lit_) {
        if (sheer()) draw(commands, faces_, Part::sheer_face);
        if (look_.thickness > 0) draw(commands, rim_mesh_, Part::rim);
    }
}

void Drawing::draw(gpu::Commands& commands, const Mesh& mesh, Part part) {
    if (mesh.count == 0) return;
    commands.use(programs_.pipeline(features_, part));
    commands.bind(sheet_group, group_);
    commands.use_mesh(mesh.vertices, mesh.indices);
    commands.draw_indexed(0, mesh.count);
}

}  // namespace tatter::render::paper
