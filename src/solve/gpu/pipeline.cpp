#include "solve/gpu/pipeline.hpp"

#include <format>
#include <utility>

namespace tatter::embedded {
extern const std::string_view solve_arguments_wgsl;
}

namespace tatter::solve {

Pipeline::Pipeline(gpu::Device& device, std::string_view label, std::vector<Storage> storage,
                   std::string_view wgsl)
    : storage_(std::move(storage)) {
    std::string source(embedded::solve_arguments_wgsl);
    std::vector<gpu::Binding> bindings = {gpu::Binding::dynamic_uniform};
    for (const Storage& one : storage_) {
        source +=
            std::format("@group(0) @binding({}) var<storage, {}> {}: array<{}>;\n", bindings.size(),
                        one.writable ? "read_write" : "read", one.name, one.element);
        bindings.push_back(one.writable ? gpu::Binding::storage : gpu::Binding::read_only_storage);
    }
    layout_ = device.create_layout(gpu::Stages::compute, bindings);
    compiled_ = device.create_compute_pipeline(device.create_shader(label, source.append(wgsl)),
                                               "main", {layout_});
}

gpu::BindGroup Pipeline::bind(gpu::Device& device, const gpu::Buffer& arguments) const {
    std::vector<gpu::Resource> resources = {gpu::BufferRange{arguments, 0, sizeof(Arguments)}};
    for (const Storage& one : storage_) {
        resources.emplace_back(one.range);
    }
    return device.create_bind_group(layout_, resources);
}

}  // namespace tatter::solve
