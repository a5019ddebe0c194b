#include "shape/gpu/gpu_mapper.hpp"

#include "shape/wgsl.hpp"

namespace tatter::embedded {
extern const std::string_view shape_map_points_wgsl;
}

namespace tatter::shape {
namespace {

constexpr std::size_t group_size = 64;

std::string constant(const std::string& name, std::size_t value) {
    return "const " + name + " = " + std::to_string(value) + "u;\n";
}

}  // namespace

GpuMapper::GpuMapper(std::shared_ptr<gpu::Device> device)
    : device_(std::move(device)),
      layout_(device_->create_layout(gpu::Stages::compute,
                                     {gpu::Binding::read_only_storage, gpu::Binding::storage})) {}

const gpu::ComputePipeline& GpuMapper::pipeline_for(const std::vector<Kind>& kinds) {
    gpu::ComputePipeline& pipeline = pipelines_[kinds];
    if (!pipeline) {
        const std::string text =
            constant("lanes", Points::lanes) + constant("block_floats", Points::block_floats) +
            constant("group_size", group_size) + std::string(embedded::shape_map_points_wgsl) +
            stack_wgsl(kinds, "numbers");
        pipeline = device_->create_compute_pipeline(device_->create_shader("deformers", text),
                                                    "map_points", {layout_});
    }
    return pipeline;
}

gpu::BufferRange GpuMapper::upload(gpu::Buffer& buffer, std::span<const float> floats) {
    if (buffer.size < floats.size_bytes()) {
        buffer = device_->create_buffer("deformers", gpu::BufferKind::storage, floats.size_bytes());
    }
    device_->write(buffer, std::as_bytes(floats));
    return {buffer, 0, floats.size_bytes()};
}

void GpuMapper::operator()(const Program& program, Points& points) {
    if (program.calls_host()) return program.map(points);
    const gpu::ComputePipeline& pipeline = pipeline_for(program.kinds());
    const gpu::BufferRange numbers = upload(numbers_, program.block());
    // A million points fit the smallest binding and dispatch that WebGPU allows a device.
    constexpr std::size_t batch = (std::size_t{1} << 16) * Points::block_floats;
    for (std::span<float> rest = points.floats(); !rest.empty();) {
        const std::span<float> floats = rest.first(min(batch, rest.size()));
        const std::size_t count = floats.size() / Point<float>::numbers;
        gpu::Commands commands = device_->record();
        commands.use(pipeline);
        commands.bind(0, device_->create_bind_group(layout_, {numbers, upload(floats_, floats)}));
        commands.dispatch((count + group_size - 1) / group_size);
        device_->submit(std::move(commands));
        device_->read(floats_, std::as_writable_bytes(floats));
        rest = rest.subspan(floats.size());
    }
}

}  // namespace tatter::shape
