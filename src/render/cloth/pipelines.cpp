#include "render/cloth/pipelines.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "sheet/mesh.hpp"

namespace tatter::embedded {
extern const std::string_view cloth_average_wgsl;
extern const std::string_view cloth_cloth_wgsl;
extern const std::string_view cloth_contact_wgsl;
extern const std::string_view cloth_cotton_wgsl;
extern const std::string_view cloth_diagnostics_wgsl;
extern const std::string_view cloth_fibres_wgsl;
extern const std::string_view cloth_halve_wgsl;
extern const std::string_view cloth_sheet_wgsl;
extern const std::string_view cloth_spin_wgsl;
extern const std::string_view cloth_threads_wgsl;
extern const std::string_view cloth_weave_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

struct Entries {
    std::string_view vertex;
    std::string_view fragment;
};

// By Part, then by Shading.
constexpr std::array<std::array<Entries, 4>, 5> entries = {{
    {{{"cloth_plain", ""},
      {"cloth_far", "whole_far"},
      {"cloth_close", "whole_close"},
      {"cloth_plain", "whole_diagnostic"}}},
    {{{"cloth_plain", "ragged_depth"},
      {"cloth_far", "ragged_far"},
      {"cloth_close", "ragged_close"},
      {"cloth_plain", "ragged_diagnostic"}}},
    {{{"thread_plain", "thread_depth"},
      {"thread_lit", "wide_thread"},
      {"thread_lit", "wide_thread"},
      {"thread_diagnostic", "wide_thread_diagnostic"}}},
    {{{"thread_plain", "thread_depth"},
      {"thread_lit", "thin_thread"},
      {"thread_lit", "thin_thread"},
      {"thread_diagnostic", "thin_thread_diagnostic"}}},
    {{{"fibre_plain", "fibre_depth"},
      {"fibre_lit", "fibre_color"},
      {"fibre_lit", "fibre_color"},
      {"fibre_diagnostic", "fibre_color"}}},
}};

// The bindings of group 1 that sheet.wgsl declares, those up to weave.wgsl's, and all of them.
constexpr int sheet_bindings = 4;
constexpr int weave_bindings = 10;
constexpr int all_bindings = 17;

std::vector<Binding> first_bindings(int count) {
    std::array<Binding, all_bindings> bindings = {Binding::uniform, Binding::sampler,
                                                  Binding::sampler};
    std::fill(bindings.begin() + 3, bindings.end() - 3, Binding::texture);
    std::fill(bindings.end() - 3, bindings.end(), Binding::read_only_storage);
    return {bindings.begin(), bindings.begin() + count};
}

// WGSL has no includes, so the files are joined into one module.
std::string joined(std::string source, std::initializer_list<std::string_view> files) {
    source += embedded::cloth_sheet_wgsl;
    for (const std::string_view file : files) source += file;
    return source;
}

Bake make_bake(gpu::Device& device, std::string_view entry, const std::string& source,
               const std::vector<Binding>& own, int shared) {
    Bake bake = {{},
                 device.create_layout(gpu::Stages::compute, own),
                 device.create_layout(gpu::Stages::compute, first_bindings(shared)),
                 shared};
    bake.pipeline = device.create_compute_pipeline(device.create_shader(entry, source), entry,
                                                   {bake.own, bake.sheet});
    return bake;
}

}  // namespace

Pipelines::Pipelines(gpu::Device& device, const FrameLayouts& frame)
    : device_(device),
      shader_(device.create_shader(
          "cloth",
          joined(frame_wgsl(), {embedded::cloth_weave_wgsl, embedded::cloth_cotton_wgsl,
                                embedded::cloth_contact_wgsl, embedded::cloth_diagnostics_wgsl,
                                embedded::cloth_cloth_wgsl, embedded::cloth_threads_wgsl,
                                embedded::cloth_fibres_wgsl}))),
      layouts_{frame.viewer,
               device.create_layout(gpu::Stages::render, first_bindings(all_bindings)),
               frame.lighting} {
    constexpr Binding list = Binding::read_only_storage;
    constexpr Binding bytes = Binding::written_rgba8;
    constexpr Binding halves = Binding::written_rgba16_float;
    spin_ = make_bake(device, "spin_yarns", joined({}, {embedded::cloth_spin_wgsl}),
                      {list, list, list, bytes, bytes, bytes, bytes}, sheet_bindings);
    average_ = make_bake(device, "average_weave",
                         joined({}, {embedded::cloth_weave_wgsl, embedded::cloth_average_wgsl}),
                         {list, halves, halves, halves, halves}, weave_bindings);
    halve_ = make_bake(device, "halve", joined({}, {embedded::cloth_halve_wgsl}),
                       {list, Binding::texture, halves}, sheet_bindings);
}

const gpu::RenderPipeline& Pipelines::drawing(Part part, Shading shading) {
    gpu::RenderPipeline& pipeline = drawings_[{part, shading}];
    const Entries& entry = entries[static_cast<int>(part)][static_cast<int>(shading)];
    if (pipeline) return pipeline;
    gpu::RenderPipelineSpec spec;
    spec.vertex_entry = entry.vertex;
    spec.fragment_entry = entry.fragment;
    spec.label = spec.vertex_entry + " " + spec.fragment_entry;
    spec.shader = shader_;
    spec.layouts = layouts_;
    spec.strip = part >= Part::wide_threads;
    static_assert(sizeof(MeshVertex) == 12 * sizeof(float));
    if (!spec.strip) spec.attributes = {3, 3, 3, 3};
    spec.depth = depth_format;
    if (shading == Shading::depth) {
        spec.layouts.resize(lighting_group);
    } else {
        spec.color = hdr_format;
        spec.samples = samples;
        spec.blend = part != Part::whole_cloth;
        spec.depth_write = part <= Part::wide_threads;
    }
    pipeline = device_.create_render_pipeline(spec);
    return pipeline;
}

}  // namespace tatter::render
