#include "render/paper/programs.hpp"

#include <array>
#include <cmath>

#include "render/bake/tiles.hpp"
#include "render/paper/furnish.hpp"
#include "render/paper/rim.hpp"
#include "shape/wgsl.hpp"

namespace tatter::embedded {
extern const std::string_view paper_sheet_wgsl;
extern const std::string_view paper_edges_wgsl;
extern const std::string_view paper_relief_wgsl;
extern const std::string_view paper_facets_wgsl;
extern const std::string_view paper_stocks_wgsl;
extern const std::string_view paper_lighting_wgsl;
extern const std::string_view paper_face_wgsl;
extern const std::string_view paper_single_wgsl;
extern const std::string_view paper_shade_wgsl;
extern const std::string_view paper_rim_wgsl;
extern const std::string_view paper_light_maps_wgsl;
}  // namespace tatter::embedded

namespace tatter::render::paper {
namespace {

using gpu::Binding;

// Each pass after the first reads what the one before it drew.
std::vector<ScreenPass> map_passes(gpu::Device& device, const FrameLayouts& frame, bool staged,
                                   std::initializer_list<const char*> entries) {
    const std::string source = wgsl_constant("STAGED", staged)
                                   .append(embedded::paper_shade_wgsl)
                                   .append(embedded::paper_light_maps_wgsl);
    std::vector<ScreenPass> passes;
    for (const char* const entry : entries) {
        std::vector bindings = {Binding::uniform, Binding::read_only_storage};
        if (!passes.empty()) bindings.push_back(Binding::texture);
        passes.emplace_back(device, frame, source, entry, bindings);
    }
    return passes;
}

std::string furnish_wgsl(const Furnish& of) {
    // With no decimal point, which would depend on the host's locale.
    const auto literal = [](float value) {
        return std::to_string(std::lround(value * 1e6f)) + "e-6,";
    };
    std::string source = "const FURNISH = Furnish(vec2f(" + literal(of.fibre_span[0]) +
                         literal(of.fibre_span[1]) + "),";
    for (const float value :
         {of.tone, of.tooth, of.strays, of.clouds, of.formation, of.cockle, of.soak})
        source += literal(value);
    return source + ");\n";
}

}  // namespace

std::vector<Binding> sheet_bindings() {
    std::vector bindings = {Binding::uniform, Binding::read_only_storage,
                            Binding::read_only_storage};
    bindings.insert(bindings.end(), 3, Binding::sampler);
    bindings.insert(bindings.end(), 10, Binding::texture);
    return bindings;
}

std::string shared_wgsl(const Features& features, bool staged) {
    std::string source = frame_wgsl() + wgsl_constant("STOCK", static_cast<int>(features.stock)) +
                         furnish_wgsl(furnish_of(features.stock));
    for (const auto& [name, value] : {std::pair{"STAGED", staged},
                                      {"FRONT_PRINTED", features.front_printed},
                                      {"BACK_PRINTED", features.back_printed},
                                      {"CUT", features.cut},
                                      {"TORN", features.torn},
                                      {"SLIT", features.slit},
                                      {"AGED", features.aged},
                                      {"WRINKLED", features.wrinkled},
                                      {"CRUMPLED", features.crumpled},
                                      {"ADHESIVE", tatter::look_of(features.stock).adhesive},
                                      {"POSED", !features.stack.empty()}}) {
        source += wgsl_constant(name, value);
    }
    for (const std::string_view file :
         {embedded::paper_sheet_wgsl, embedded::paper_edges_wgsl, embedded::paper_relief_wgsl,
          embedded::paper_facets_wgsl, embedded::paper_stocks_wgsl, embedded::paper_lighting_wgsl,
          embedded::paper_face_wgsl, embedded::paper_rim_wgsl, embedded::paper_shade_wgsl}) {
        source += file;
    }
    return source;
}

Programs::Programs(gpu::Device& device, const FrameLayouts& frame, bool staged)
    : device_(device),
      staged_(staged),
      layouts_{frame.viewer, device.create_layout(gpu::Stages::render, sheet_bindings()),
               frame.lighting},
      shade_passes_(map_passes(device, frame, staged, {"shade", "smooth_shade"})),
      ambient_passes_(map_passes(device, frame, staged, {"ambient"})),
      tiles_(device) {}

const gpu::RenderPipeline& Programs::pipeline(const Features& features, Part part) {
    gpu::RenderPipeline& pipeline = pipelines_[{features, part}];
    if (pipeline) return pipeline;
    gpu::Shader& shader = shaders_[features];
    if (!shader) {
        shader = device_.create_shader(
            "paper", shared_wgsl(features, staged_).append(embedded::paper_single_wgsl) +
                         shape::stack_wgsl(features.stack, "stack_numbers"));
    }

    // By Part.
    const bool holed = features.cut || features.torn || features.slit;
    const std::array<std::array<const char*, 2>, 5> entries = {{
        {"shadow_vertex", holed ? "shadow_cut" : ""},
        {"face_vertex", holed ? "face_cut" : "face_whole"},
        {"face_vertex", holed ? "face_cut" : "face_whole"},
        {"face_vertex", "face_diagnostic"},
        {"rim_vertex", "rim_color"},
    }};
    static_assert(sizeof(PaperVertex) == 13 * sizeof(float));
    static_assert(sizeof(RimVertex) == 15 * sizeof(float));
    gpu::RenderPipelineSpec spec;
    spec.shader = shader;
    spec.vertex_entry = entries[static_cast<int>(part)][0];
    spec.fragment_entry = entries[static_cast<int>(part)][1];
    spec.label = "paper " + spec.vertex_entry + " " + spec.fragment_entry;
    spec.layouts = layouts_;
    spec.attributes =
        part == Part::rim ? std::vector{3, 3, 3, 3, 2, 1} : std::vector{3, 3, 3, 2, 1, 1};
    spec.depth = depth_format;
    if (part == Part::shadow) {
        spec.layouts.resize(lighting_group);
    } else {
        spec.color = hdr_format;
        spec.samples = samples;
        spec.blend = part == Part::sheer_face || part == Part::rim;
        spec.depth_write = !spec.blend;
    }
    pipeline = device_.create_render_pipeline(spec);
    return pipeline;
}

Tiles::Tiles(gpu::Device& device) : device_(device), blank_(device.create_texture("blank", {})) {}

const gpu::Texture& Tiles::of(const bake::Raster& raster) {
    gpu::Texture& texture = textures_[&raster];
    if (!texture) texture = bake::upload(device_, "paper tile", raster, gpu::Format::rgba8);
    return texture;
}

std::vector<gpu::Resource> Tiles::resources(const Features& features, const OwnResources& own) {
    constexpr int print_anisotropy = 8;
    return {own.look,
            own.buffers[0],
            own.buffers[1],
            device_.create_sampler({}),
            device_.create_sampler({.repeat = true}),
            device_.create_sampler({.anisotropy = print_anisotropy}),
            own.prints[0],
            own.prints[1],
            of(bake::fibre_tile()),
            of(bake::cloud_tile()),
            features.aged ? of(bake::age_tile()) : blank_,
            features.wrinkled || features.crumpled ? of(bake::wrinkle_tile()) : blank_,
            own.tears[0],
            own.tears[1],
            own.shade,
            own.ambient};
}

}  // namespace tatter::render::paper
