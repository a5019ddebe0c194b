#include "render/field/programs.hpp"

#include "render/field/grids.hpp"
#include "render/surfels.hpp"

namespace tatter::embedded {
extern const std::string_view field_faces_wgsl;
extern const std::string_view field_light_wgsl;
}  // namespace tatter::embedded

namespace tatter::render::field {

// It starts with what peeling and carrying need, so that a pointer need not wait for a compiler.
Programs::Programs(gpu::Device& device, const FrameLayouts& frame, bool staged, FieldDress dress)
    : device_(device),
      staged_(staged),
      dress_(std::move(dress)),
      layouts_{frame.viewer, device.create_layout(gpu::Stages::render, paper::sheet_bindings()),
               frame.lighting},
      kinds_(kinds_of({shape::Curl{}, shape::Bend{}, shape::Wave{}})) {}

void Programs::include(Kinds kinds) {
    if ((kinds & ~kinds_) == 0) return;
    kinds_ |= kinds;
    shaders_.clear();
    pipelines_.clear();
}

const gpu::RenderPipeline& Programs::pipeline(const paper::Features& features, Part part) {
    gpu::RenderPipeline& pipeline = pipelines_[{features, part}];
    if (pipeline) return pipeline;
    gpu::Shader& shader = shaders_[features];
    if (!shader) {
        std::string source = paper::shared_wgsl(features, staged_) + placing_wgsl(kinds_);
        source += wgsl_constant("FIRST_SHIFT", static_cast<int>(field_sheet_shift(0)));
        source += wgsl_constant("SHEET_SHIFT", static_cast<int>(sheet_shift(1)));
        source.append(embedded::field_faces_wgsl).append(embedded::field_light_wgsl);
        shader = device_.create_shader("field", source + dress_.wgsl);
    }

    // By Part.
    const std::array<std::array<const char*, 2>, 8> entries = {{
        {"shadow_vertex", features.cut ? "shadow_cut" : ""},
        {"face_vertex", features.cut ? "face_cut" : "face_whole"},
        {"face_vertex", features.cut ? "face_cut" : "face_whole"},
        {"face_vertex", "face_diagnostic"},
        {"rim_vertex", "rim_color"},
        {"shade_vertex", "shade"},
        {"shade_vertex", "smooth_shade"},
        {"ambient_vertex", "ambient"},
    }};
    gpu::RenderPipelineSpec spec;
    spec.shader = shader;
    spec.vertex_entry = entries[static_cast<int>(part)][0];
    spec.fragment_entry = entries[static_cast<int>(part)][1];
    if (!dress_.wgsl.empty()) {
        spec.vertex_entry = "dressed_face_vertex";
        if (part != Part::shadow) spec.fragment_entry.insert(0, "dressed_");
    }
    spec.label = "field " + spec.vertex_entry + " " + spec.fragment_entry;
    spec.layouts = layouts_;
    spec.attributes = {2};
    if (part == Part::shadow) {
        spec.layouts.resize(lighting_group);
        if (dress_.shadow_layout) spec.layouts.push_back(dress_.shadow_layout);
        spec.depth = depth_format;
    } else if (part >= Part::shade) {
        spec.color = hdr_format;
    } else {
        spec.color = hdr_format;
        spec.depth = depth_format;
        spec.samples = samples;
        spec.blend = part == Part::sheer_face || part == Part::rim;
        if (part == Part::rim) spec.attributes = {2, 2, 1};
        spec.depth_write = !spec.blend;
    }
    pipeline = device_.create_render_pipeline(spec);
    return pipeline;
}

const Programs::Mesh& Programs::mesh(const shape::Segments& segments, bool rim) {
    Mesh& mesh = meshes_[{segments, rim}];
    if (mesh.vertices) return mesh;
    const Grid grid = rim ? rim_grid(segments) : face_grid(segments);
    refill(device_, mesh.vertices, gpu::BufferKind::vertex, std::as_bytes(std::span(grid.floats)));
    refill(device_, mesh.indices, gpu::BufferKind::index, std::as_bytes(std::span(grid.triangles)));
    mesh.count = static_cast<std::uint32_t>(3 * grid.triangles.size());
    return mesh;
}

void Programs::draw(gpu::Commands& commands, const paper::Features& features, Part part,
                    const shape::Segments& segments, std::uint32_t first, std::uint32_t instances) {
    const Mesh& grid = mesh(segments, part == Part::rim);
    commands.use(pipeline(features, part));
    commands.use_mesh(grid.vertices, grid.indices);
    commands.draw_indexed(0, grid.count, instances, first);
}

}  // namespace tatter::render::field
