#include "gpu/commands.hpp"

#include "gpu/native.hpp"

namespace tatter::gpu {

const Handle& Commands::compute_pass() {
    if (!compute_pass_) {
        compute_pass_ =
            own(wgpuCommandEncoderBeginComputePass(native<WGPUCommandEncoder>(end_pass()), nullptr),
                wgpuComputePassEncoderRelease);
    }
    return compute_pass_;
}

const Handle& Commands::render_pass() const {
    if (!render_pass_) {
        throw Error("a drawing command came outside a render pass");
    }
    return render_pass_;
}

// Returns the encoder, which takes commands again once no pass is open.
const Handle& Commands::end_pass() {
    if (compute_pass_) {
        wgpuComputePassEncoderEnd(native<WGPUComputePassEncoder>(compute_pass_));
    }
    if (render_pass_) {
        wgpuRenderPassEncoderEnd(native<WGPURenderPassEncoder>(render_pass_));
    }
    compute_pass_ = {};
    render_pass_ = {};
    return encoder_;
}

Handle Commands::finish() {
    return own(wgpuCommandEncoderFinish(native<WGPUCommandEncoder>(end_pass()), nullptr),
               wgpuCommandBufferRelease);
}

void Commands::clear(const Buffer& buffer, std::uint64_t offset, std::uint64_t size) {
    // wgpu-native aborts on a size of zero.
    if (size > 0) {
        wgpuCommandEncoderClearBuffer(native<WGPUCommandEncoder>(end_pass()),
                                      native<WGPUBuffer>(buffer), offset, size);
    }
}

void Commands::copy(const Buffer& from, std::uint64_t from_offset, const Buffer& to,
                    std::uint64_t to_offset, std::uint64_t size) {
    wgpuCommandEncoderCopyBufferToBuffer(native<WGPUCommandEncoder>(end_pass()),
                                         native<WGPUBuffer>(from), from_offset,
                                         native<WGPUBuffer>(to), to_offset, size);
}

void Commands::copy(const Texture& from, const Buffer& to, std::uint32_t row_pitch) {
    const auto source = native_corner(from, 0, 0, 0);
    const auto extent = native_extent(from.spec.width, from.spec.height);
    const WGPUTexelCopyBufferInfo destination = {{0, row_pitch, extent.height},
                                                 native<WGPUBuffer>(to)};
    wgpuCommandEncoderCopyTextureToBuffer(native<WGPUCommandEncoder>(end_pass()), &source,
                                          &destination, &extent);
}

void Commands::bind(int index, const BindGroup& group, std::span<const std::uint32_t> offsets) {
    auto* const bound = native<WGPUBindGroup>(group);
    if (render_pass_) {
        wgpuRenderPassEncoderSetBindGroup(native<WGPURenderPassEncoder>(render_pass_), index, bound,
                                          offsets.size(), offsets.data());
    } else {
        wgpuComputePassEncoderSetBindGroup(native<WGPUComputePassEncoder>(compute_pass()), index,
                                           bound, offsets.size(), offsets.data());
    }
}

void Commands::use(const ComputePipeline& pipeline) {
    wgpuComputePassEncoderSetPipeline(native<WGPUComputePassEncoder>(compute_pass()),
                                      native<WGPUComputePipeline>(pipeline));
}

void Commands::dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    wgpuComputePassEncoderDispatchWorkgroups(native<WGPUComputePassEncoder>(compute_pass()), x, y,
                                             z);
}

void Commands::begin_render(const RenderTargets& targets) {
    WGPURenderPassDescriptor descriptor{};
    WGPURenderPassColorAttachment color{};
    if (targets.color) {
        color.view = native<WGPUTextureView>(targets.color);
        color.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
        color.resolveTarget = targets.resolve ? native<WGPUTextureView>(targets.resolve) : nullptr;
        color.loadOp = WGPULoadOp_Clear;
        color.storeOp = WGPUStoreOp_Store;
        color.clearValue = {targets.clear[0], targets.clear[1], targets.clear[2], targets.clear[3]};
        descriptor.colorAttachmentCount = 1;
        descriptor.colorAttachments = &color;
    }
    WGPURenderPassDepthStencilAttachment depth{};
    if (targets.depth) {
        depth.view = native<WGPUTextureView>(targets.depth);
        depth.depthLoadOp = WGPULoadOp_Clear;
        depth.depthStoreOp = WGPUStoreOp_Store;
        depth.depthClearValue = 1;
        descriptor.depthStencilAttachment = &depth;
    }
    render_pass_ =
        own(wgpuCommandEncoderBeginRenderPass(native<WGPUCommandEncoder>(end_pass()), &descriptor),
            wgpuRenderPassEncoderRelease);
}

void Commands::use(const RenderPipeline& pipeline) {
    wgpuRenderPassEncoderSetPipeline(native<WGPURenderPassEncoder>(render_pass()),
                                     native<WGPURenderPipeline>(pipeline));
}

void Commands::use_mesh(const Buffer& vertices, const Buffer& indices) {
    auto* const pass = native<WGPURenderPassEncoder>(render_pass());
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, native<WGPUBuffer>(vertices), 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, native<WGPUBuffer>(indices), WGPUIndexFormat_Uint32,
                                        0, WGPU_WHOLE_SIZE);
}

void Commands::draw(std::uint32_t vertices) {
    wgpuRenderPassEncoderDraw(native<WGPURenderPassEncoder>(render_pass()), vertices, 1, 0, 0);
}

void Commands::draw_indexed(std::uint32_t first, std::uint32_t count, std::uint32_t instances,
                            std::uint32_t first_instance) {
    wgpuRenderPassEncoderDrawIndexed(native<WGPURenderPassEncoder>(render_pass()), count, instances,
                                     first, 0, first_instance);
}

}  // namespace tatter::gpu
