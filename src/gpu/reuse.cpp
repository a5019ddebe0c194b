// The Device's factories that give the same object for the same description.
#include "gpu/device.hpp"

namespace tatter::gpu {
namespace {

template <class Plain>
void append(std::string& key, const Plain& value) {
    key.append(reinterpret_cast<const char*>(&value), sizeof(value));
}

// It must cover every field but the label.
std::string key_of(const RenderPipelineSpec& spec) {
    std::string key = spec.vertex_entry + " " + spec.fragment_entry + " ";
    append(key, spec.shader.native.get());
    append(key, spec.layouts.size());
    for (const Layout& layout : spec.layouts) append(key, layout.native.get());
    for (const auto& format : {spec.color, spec.depth})
        append(key, format ? static_cast<int>(*format) : -1);
    for (const bool flag : {spec.blend, spec.depth_write, spec.strip}) append(key, flag);
    append(key, spec.samples);
    for (const int floats : spec.attributes) append(key, floats);
    return key;
}

}  // namespace

Shader Device::create_shader(std::string_view label, std::string_view wgsl) {
    return {shaders_.find_or(std::string(wgsl), [&] { return compile_shader(label, wgsl); })};
}

Layout Device::create_layout(Stages stages, const std::vector<Binding>& bindings) {
    std::string key;
    append(key, stages);
    for (const Binding binding : bindings) append(key, binding);
    return {layouts_.find_or(key, [&] { return make_layout(stages, bindings); })};
}

RenderPipeline Device::create_render_pipeline(const RenderPipelineSpec& spec) {
    std::string key = key_of(spec);
    if (const auto known = pipelines_.find(key); known != pipelines_.end())
        return known->second.second;
    RenderPipeline pipeline = compile_render_pipeline(spec);
    pipelines_.emplace(std::move(key), std::pair(spec, pipeline));
    return pipeline;
}

}  // namespace tatter::gpu
