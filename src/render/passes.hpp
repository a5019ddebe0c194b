// The small parts that the frame's passes are made of.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/layer.hpp"

namespace tatter::render {

template <class Block>
class UniformBlock {
public:
    explicit UniformBlock(gpu::Device& device)
        : device_(&device),
          buffer_(device.create_buffer("uniforms", gpu::BufferKind::uniform, sizeof(Block))) {}

    void set(const Block& block) { device_->write(buffer_, std::as_bytes(std::span(&block, 1))); }
    const gpu::Buffer& buffer() const { return buffer_; }

private:
    gpu::Device* device_;
    gpu::Buffer buffer_;
};

// Writes the bytes, to a new buffer if they do not fit. Returns whether it is a new one.
bool refill(gpu::Device& device, gpu::Buffer& buffer, gpu::BufferKind kind,
            std::span<const std::byte> bytes);

gpu::Texture create_target(gpu::Device& device, std::string_view label, int width, int height,
                           gpu::Format format = hdr_format, int sample_count = 1);

// A point of view and the depth that it sees.
struct Viewpoint {
    UniformBlock<Viewer> viewer;
    gpu::BindGroup group;
    gpu::Texture depth;

    Viewpoint(gpu::Device& device, const FrameLayouts& layouts, int width, int height,
              int sample_count);
};

// A line of WGSL that specialises a shader.
std::string wgsl_constant(std::string_view name, bool value);
std::string wgsl_constant(std::string_view name, int value);

// Runs a fragment function at every texel of a target, with the frame's groups and one of its own.
class ScreenPass {
public:
    ScreenPass(gpu::Device& device, const FrameLayouts& layouts, const std::string& wgsl,
               const std::string& entry, const std::vector<gpu::Binding>& bindings,
               gpu::Format format = hdr_format);

    gpu::BindGroup group(const std::vector<gpu::Resource>& resources) const {
        return device_->create_bind_group(layout_, resources);
    }
    void draw(gpu::Commands& commands, const FrameGroups& frame, const gpu::BindGroup& own,
              const gpu::Texture& target) const;

private:
    gpu::Device* device_;
    gpu::Layout layout_;
    gpu::RenderPipeline pipeline_;
};

// A pass that always reads and draws the same things.
struct ScreenStage {
    ScreenPass pass;
    gpu::BindGroup group;
    gpu::Texture target;

    void draw(gpu::Commands& commands, const FrameGroups& frame) const {
        pass.draw(commands, frame, group, target);
    }
};

}  // namespace tatter::render
