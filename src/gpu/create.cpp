// The Device's factories for resources and pipelines.
#include <algorithm>
#include <array>

#include "gpu/device.hpp"
#include "gpu/native.hpp"

namespace tatter::gpu {
namespace {

WGPUBufferUsage usage_of(BufferKind kind) {
    const WGPUBufferUsage copies = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    switch (kind) {
        case BufferKind::storage:
            return copies | WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect;
        case BufferKind::uniform:
            return copies | WGPUBufferUsage_Uniform;
        case BufferKind::vertex:
            return copies | WGPUBufferUsage_Vertex;
        case BufferKind::index:
            return copies | WGPUBufferUsage_Index;
        case BufferKind::readback:
            return WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead;
    }
    throw Error("unknown kind of buffer");
}

WGPUBindGroupLayoutEntry layout_entry(Binding binding) {
    WGPUBindGroupLayoutEntry entry{};
    const auto texture = [&](WGPUTextureSampleType type, bool multisampled) {
        entry.texture = {nullptr, type, WGPUTextureViewDimension_2D, multisampled ? 1U : 0U};
    };
    switch (binding) {
        case Binding::uniform:
            entry.buffer.type = WGPUBufferBindingType_Uniform;
            break;
        case Binding::dynamic_uniform:
            entry.buffer = {nullptr, WGPUBufferBindingType_Uniform, 1U, 0};
            break;
        case Binding::storage:
            entry.buffer.type = WGPUBufferBindingType_Storage;
            break;
        case Binding::read_only_storage:
            entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage;
            break;
        case Binding::texture:
            texture(WGPUTextureSampleType_Float, false);
            break;
        case Binding::multisampled_texture:
            texture(WGPUTextureSampleType_UnfilterableFloat, true);
            break;
        case Binding::depth_texture:
            texture(WGPUTextureSampleType_Depth, false);
            break;
        case Binding::written_rgba8:
        case Binding::written_rgba16_float:
            entry.storageTexture = {
                nullptr, WGPUStorageTextureAccess_WriteOnly,
                native_format(binding == Binding::written_rgba8 ? Format::rgba8
                                                                : Format::rgba16_float),
                WGPUTextureViewDimension_2D};
            break;
        case Binding::sampler:
            entry.sampler.type = WGPUSamplerBindingType_Filtering;
            break;
        case Binding::comparison_sampler:
            entry.sampler.type = WGPUSamplerBindingType_Comparison;
            break;
    }
    return entry;
}

WGPUBindGroupEntry group_entry(const Resource& resource) {
    WGPUBindGroupEntry entry{};
    entry.size = WGPU_WHOLE_SIZE;
    if (const auto* buffer = std::get_if<Buffer>(&resource)) {
        entry.buffer = native<WGPUBuffer>(*buffer);
    } else if (const auto* range = std::get_if<BufferRange>(&resource)) {
        if (range->size == 0) {
            throw Error("an empty range of a buffer cannot be bound");
        }
        entry.buffer = native<WGPUBuffer>(range->buffer);
        entry.offset = range->offset;
        entry.size = range->size;
    } else if (const auto* texture = std::get_if<Texture>(&resource)) {
        entry.textureView = native<WGPUTextureView>(*texture);
    } else {
        entry.sampler = native<WGPUSampler>(std::get<Sampler>(resource));
    }
    return entry;
}

Handle pipeline_layout(const Handle& device, const std::vector<Layout>& layouts) {
    std::vector<WGPUBindGroupLayout> groups(layouts.size());
    std::ranges::transform(layouts, groups.begin(), native<WGPUBindGroupLayout>);
    WGPUPipelineLayoutDescriptor descriptor{};
    descriptor.bindGroupLayoutCount = groups.size();
    descriptor.bindGroupLayouts = groups.data();
    return own(wgpuDeviceCreatePipelineLayout(native<WGPUDevice>(device), &descriptor),
               wgpuPipelineLayoutRelease);
}

WGPUDepthStencilState depth_state(Format format, bool write) {
    const WGPUStencilFaceState no_stencil = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                             WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    WGPUDepthStencilState state{};
    state.format = native_format(format);
    state.depthWriteEnabled = write ? WGPUOptionalBool_True : WGPUOptionalBool_False;
    state.depthCompare = WGPUCompareFunction_LessEqual;
    state.stencilFront = no_stencil;
    state.stencilBack = no_stencil;
    return state;
}

std::string quoted(std::string_view doing, std::string_view label) {
    return std::string(doing) + " '" + std::string(label) + "'";
}

}  // namespace

Buffer Device::create_buffer(std::string_view label, BufferKind kind, std::uint64_t size) {
    const WGPUBufferDescriptor descriptor = {nullptr, native_text(label), usage_of(kind), size, 0U};
    const Handle buffer =
        own(wgpuDeviceCreateBuffer(native<WGPUDevice>(device_), &descriptor), wgpuBufferRelease);
    check(quoted("creating the buffer", label));
    return {buffer, size, kind};
}

Texture Device::create_texture(std::string_view label, const TextureSpec& spec) {
    WGPUTextureDescriptor descriptor{};
    descriptor.label = native_text(label);
    descriptor.usage = WGPUTextureUsage_TextureBinding |
                       (spec.target ? WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc
                                    : WGPUTextureUsage_CopyDst);
    if (spec.computed) descriptor.usage |= WGPUTextureUsage_StorageBinding;
    descriptor.dimension = WGPUTextureDimension_2D;
    descriptor.size = native_extent(spec.width, spec.height);
    descriptor.format = native_format(spec.format);
    descriptor.mipLevelCount = spec.levels;
    descriptor.sampleCount = spec.samples;
    const Handle storage =
        own(wgpuDeviceCreateTexture(native<WGPUDevice>(device_), &descriptor), wgpuTextureRelease);
    check(quoted("creating the texture", label));
    const Handle view =
        own(wgpuTextureCreateView(native<WGPUTexture>(storage), nullptr), wgpuTextureViewRelease);
    check(quoted("viewing the texture", label));
    return {view, storage, spec};
}

Texture Device::view_level(const Texture& texture, int level) {
    WGPUTextureViewDescriptor descriptor{};
    descriptor.format = native_format(texture.spec.format);
    descriptor.dimension = WGPUTextureViewDimension_2D;
    descriptor.baseMipLevel = level;
    descriptor.mipLevelCount = 1;
    descriptor.arrayLayerCount = 1;
    descriptor.aspect = WGPUTextureAspect_All;
    const Handle view =
        own(wgpuTextureCreateView(native<WGPUTexture>(texture.storage), &descriptor),
            wgpuTextureViewRelease);
    check("viewing a level of a texture");
    return {view, texture.storage, texture.spec};
}

Sampler Device::create_sampler(const SamplerSpec& spec) {
    const auto mode = spec.repeat ? WGPUAddressMode_Repeat : WGPUAddressMode_ClampToEdge;
    WGPUSamplerDescriptor descriptor{};
    descriptor.addressModeU = mode;
    descriptor.addressModeV = mode;
    descriptor.addressModeW = mode;
    descriptor.magFilter = WGPUFilterMode_Linear;
    descriptor.minFilter = WGPUFilterMode_Linear;
    descriptor.mipmapFilter = WGPUMipmapFilterMode_Linear;
    descriptor.lodMaxClamp = 32;
    descriptor.compare =
        spec.compare ? WGPUCompareFunction_LessEqual : WGPUCompareFunction_Undefined;
    descriptor.maxAnisotropy = static_cast<std::uint16_t>(spec.anisotropy);
    const Handle sampler =
        own(wgpuDeviceCreateSampler(native<WGPUDevice>(device_), &descriptor), wgpuSamplerRelease);
    check("creating a sampler");
    return {sampler};
}

Shader Device::compile_shader(std::string_view label, std::string_view wgsl) {
    const WGPUShaderSourceWGSL source = {{nullptr, WGPUSType_ShaderSourceWGSL}, native_text(wgsl)};
    const WGPUShaderModuleDescriptor descriptor = {&source.chain, native_text(label)};
    const Handle shader =
        own(wgpuDeviceCreateShaderModule(native<WGPUDevice>(device_), &descriptor),
            wgpuShaderModuleRelease);
    check(quoted("compiling the shader", label));
    return {shader};
}

Layout Device::make_layout(Stages stages, const std::vector<Binding>& bindings) {
    std::vector<WGPUBindGroupLayoutEntry> entries(bindings.size());
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        entries[i] = layout_entry(bindings[i]);
        entries[i].binding = i;
        entries[i].visibility = stages == Stages::compute
                                    ? WGPUShaderStage_Compute
                                    : WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
    }
    const WGPUBindGroupLayoutDescriptor descriptor = {nullptr, {}, entries.size(), entries.data()};
    const Handle layout =
        own(wgpuDeviceCreateBindGroupLayout(native<WGPUDevice>(device_), &descriptor),
            wgpuBindGroupLayoutRelease);
    check("creating a layout");
    return {layout};
}

BindGroup Device::create_bind_group(const Layout& layout, const std::vector<Resource>& resources) {
    std::vector<WGPUBindGroupEntry> entries(resources.size());
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        entries[i] = group_entry(resources[i]);
        entries[i].binding = i;
    }
    const WGPUBindGroupDescriptor descriptor = {
        nullptr, {}, native<WGPUBindGroupLayout>(layout), entries.size(), entries.data()};
    const Handle group = own(wgpuDeviceCreateBindGroup(native<WGPUDevice>(device_), &descriptor),
                             wgpuBindGroupRelease);
    check("creating a bind group");
    return {group};
}

ComputePipeline Device::create_compute_pipeline(const Shader& shader, std::string_view entry,
                                                const std::vector<Layout>& layouts) {
    const Handle layout = pipeline_layout(device_, layouts);
    WGPUComputePipelineDescriptor descriptor{};
    descriptor.label = native_text(entry);
    descriptor.layout = native<WGPUPipelineLayout>(layout);
    descriptor.compute.module = native<WGPUShaderModule>(shader);
    descriptor.compute.entryPoint = native_text(entry);
    const Handle pipeline =
        own(wgpuDeviceCreateComputePipeline(native<WGPUDevice>(device_), &descriptor),
            wgpuComputePipelineRelease);
    check(quoted("creating the compute pipeline", entry));
    return {pipeline};
}

RenderPipeline Device::compile_render_pipeline(const RenderPipelineSpec& spec) {
    constexpr std::array formats = {WGPUVertexFormat_Float32, WGPUVertexFormat_Float32x2,
                                    WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x4};
    std::vector<WGPUVertexAttribute> attributes;
    std::uint64_t stride = 0;
    for (const int floats : spec.attributes) {
        attributes.push_back(
            {formats.at(floats - 1), stride, static_cast<std::uint32_t>(attributes.size())});
        stride += floats * sizeof(float);
    }
    WGPUVertexBufferLayout vertices{};
    vertices.stepMode = WGPUVertexStepMode_Vertex;
    vertices.arrayStride = stride;
    vertices.attributeCount = attributes.size();
    vertices.attributes = attributes.data();

    const Handle layout = pipeline_layout(device_, spec.layouts);
    WGPURenderPipelineDescriptor descriptor{};
    descriptor.label = native_text(spec.label);
    descriptor.layout = native<WGPUPipelineLayout>(layout);
    descriptor.vertex.module = native<WGPUShaderModule>(spec.shader);
    descriptor.vertex.entryPoint = native_text(spec.vertex_entry);
    descriptor.vertex.bufferCount = attributes.empty() ? 0 : 1;
    descriptor.vertex.buffers = &vertices;
    descriptor.primitive.topology =
        spec.strip ? WGPUPrimitiveTopology_TriangleStrip : WGPUPrimitiveTopology_TriangleList;
    descriptor.primitive.frontFace = WGPUFrontFace_CCW;
    descriptor.primitive.cullMode = WGPUCullMode_None;
    descriptor.multisample.count = spec.samples;
    descriptor.multisample.mask = ~0U;

    WGPUDepthStencilState depth{};
    if (spec.depth) {
        depth = depth_state(*spec.depth, spec.depth_write);
        descriptor.depthStencil = &depth;
    }

    const WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                     WGPUBlendFactor_OneMinusSrcAlpha};
    const WGPUBlendState blend = {over, over};
    WGPUColorTargetState target = {nullptr, WGPUTextureFormat_Undefined,
                                   spec.blend ? &blend : nullptr, WGPUColorWriteMask_All};
    WGPUFragmentState fragment{};
    fragment.module = descriptor.vertex.module;
    fragment.entryPoint = native_text(spec.fragment_entry);
    if (spec.color) {
        target.format = native_format(*spec.color);
        fragment.targetCount = 1;
        fragment.targets = &target;
    }
    descriptor.fragment = spec.fragment_entry.empty() ? nullptr : &fragment;

    const Handle pipeline =
        own(wgpuDeviceCreateRenderPipeline(native<WGPUDevice>(device_), &descriptor),
            wgpuRenderPipelineRelease);
    check(quoted("creating the render pipeline", spec.label));
    return {pipeline};
}

}  // namespace tatter::gpu
