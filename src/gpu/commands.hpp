// A list of work for a Device. Each command sees what those before it wrote.
#pragma once

#include <cstdint>
#include <span>

#include "gpu/resources.hpp"

namespace tatter::gpu {

// Made by Device::record and used up by Device::submit, which is where mistakes are reported.
// Offsets and sizes are in bytes, and multiples of 4.
class Commands {
public:
    Commands(Commands&&) = default;
    Commands& operator=(Commands&&) = default;
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands() = default;

    // Records into another program's WGPUCommandEncoder, which it can use again after `close`.
    static Commands borrow(void* wgpu_encoder);
    void close() { end_pass(); }

    // A transfer ends the open pass, and with it the choice of pipeline and groups.
    void clear(const Buffer& buffer) { clear(buffer, 0, buffer.size); }
    void clear(const Buffer& buffer, std::uint64_t offset, std::uint64_t size);
    void copy(const Buffer& from, std::uint64_t from_offset, const Buffer& to,
              std::uint64_t to_offset, std::uint64_t size);
    // The first level, in rows `row_pitch` apart, a multiple of 256.
    void copy(const Texture& from, const Buffer& to, std::uint32_t row_pitch);

    // Binds in the open render pass, or else for compute. `offsets` has one entry for each dynamic
    // uniform, a multiple of Limits::uniform_alignment.
    void bind(int index, const BindGroup& group, std::span<const std::uint32_t> offsets = {});

    // Consecutive compute commands share one pass.
    void use(const ComputePipeline& pipeline);
    void dispatch(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1);

    // A render pass lasts until the next, a transfer, the use of a compute pipeline, or the submit.
    void begin_render(const RenderTargets& targets);
    void use(const RenderPipeline& pipeline);
    void use_mesh(const Buffer& vertices, const Buffer& indices);
    void draw(std::uint32_t vertices);
    void draw_indexed(std::uint32_t first, std::uint32_t count, std::uint32_t instances = 1,
                      std::uint32_t first_instance = 0);

private:
    friend class Device;
    friend class Stopwatch;
    explicit Commands(Handle encoder) : encoder_(std::move(encoder)) {}

    const Handle& compute_pass();
    const Handle& render_pass() const;
    const Handle& end_pass();
    Handle finish();

    Handle encoder_;
    Handle compute_pass_;
    Handle render_pass_;
};

}  // namespace tatter::gpu
