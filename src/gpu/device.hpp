// A WebGPU device and its queue. Every failure is a gpu::Error. Use it from one thread at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpu/commands.hpp"
#include "gpu/memo.hpp"
#include "gpu/resources.hpp"

namespace tatter::gpu {

// The most that the adapter offers. Sizes are in bytes.
struct Limits {
    std::uint64_t buffer_size = 0;
    std::uint64_t storage_binding_size = 0;
    std::uint64_t uniform_binding_size = 0;
    std::uint32_t storage_buffers = 0;  // in one shader stage
    std::uint32_t storage_alignment = 0;
    std::uint32_t uniform_alignment = 0;
    std::uint32_t workgroup_memory = 0;
    std::uint32_t workgroup_invocations = 0;
    std::uint32_t workgroups = 0;  // along each axis of a dispatch
    int texture_side = 0;          // texels
};

// The least that an adopted device must offer: JSON, by the names in the WebGPU standard.
std::string required_limits();

class Device {
public:
    // The best hardware adapter, or else a software one.
    static std::shared_ptr<Device> open();
    // Null if no hardware adapter works.
    static std::shared_ptr<Device> open_hardware();
    // Shares another program's WGPUDevice, whose errors still go to that program's callbacks.
    // Throws Unsuitable if it lacks a limit.
    static std::shared_ptr<Device> adopt(void* wgpu_device);

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const std::string& name() const { return name_; }
    bool is_software() const { return software_; }
    const Limits& limits() const { return limits_; }

    // For an adopted device. From then on every call throws DeviceLost.
    void report_lost(std::string_view reason);
    // Throws what the device has reported since the last check.
    void check(std::string_view doing);

    // New buffers and textures hold zeros. Labels appear in error messages.
    Buffer create_buffer(std::string_view label, BufferKind kind, std::uint64_t size);
    Texture create_texture(std::string_view label, const TextureSpec& spec);
    // A view of one level alone. Its `spec` is still that of the whole.
    Texture view_level(const Texture& texture, int level);
    Sampler create_sampler(const SamplerSpec& spec);
    // Equal shaders share one object, and so do equal layouts.
    Shader create_shader(std::string_view label, std::string_view wgsl);
    // Binding numbers are positions in these lists.
    Layout create_layout(Stages stages, const std::vector<Binding>& bindings);
    BindGroup create_bind_group(const Layout& layout, const std::vector<Resource>& resources);
    // Group numbers are positions in `layouts`.
    ComputePipeline create_compute_pipeline(const Shader& shader, std::string_view entry,
                                            const std::vector<Layout>& layouts);
    // Each is compiled once and kept, so what draws with it is cheap to make again.
    RenderPipeline create_render_pipeline(const RenderPipelineSpec& spec);
    std::size_t render_pipeline_count() const { return pipelines_.size(); }

    // Writes take effect after all work submitted so far and before any submitted later. A buffer's
    // offsets and sizes are multiples of 4 bytes.
    void write(const Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset = 0);
    // `texels` starts at the region's first texel, and its rows are `row_pitch` bytes apart.
    void write(const Texture& texture, int level, const Region& region,
               std::span<const std::byte> texels, std::size_t row_pitch);

    Commands record();
    void submit(Commands commands) { submit(finish(std::move(commands))); }
    // The two halves of that. The first takes the time, and can be done ahead.
    Recording finish(Commands commands);
    void submit(Recording recording);

    // These two block until all submitted work is done. Reading a `readback` buffer that the work
    // copied to costs no further submit; any other kind costs one.
    void wait();
    void read(const Buffer& buffer, std::span<std::byte> bytes, std::uint64_t offset = 0);
    // All of a `readback` buffer, into memory that is written just once.
    std::vector<std::uint8_t> read(const Buffer& buffer);

private:
    friend class Screen;
    friend class Stopwatch;

    explicit Device(void* wgpu_device);
    Device(Handle instance, const Handle& adapter);
    static std::shared_ptr<Device> open_first(bool allow_software, std::string& failures);

    Shader compile_shader(std::string_view label, std::string_view wgsl);
    Layout make_layout(Stages stages, const std::vector<Binding>& bindings);
    RenderPipeline compile_render_pipeline(const RenderPipelineSpec& spec);
    // Valid until the buffer is unmapped.
    const std::uint8_t* map(const Buffer& buffer, std::uint64_t offset, std::size_t count);
    void read_mapped(const Buffer& buffer, std::span<std::byte> bytes, std::uint64_t offset);

    std::string reported_;  // written by the device's callbacks, so it must outlive `device_`
    std::string lost_;
    Handle instance_;
    Handle device_;
    Handle queue_;
    Buffer staging_;
    Memo shaders_;
    Memo layouts_;
    // The specs keep alive the shaders and layouts whose addresses are in the keys.
    std::map<std::string, std::pair<RenderPipelineSpec, RenderPipeline>> pipelines_;
    std::string name_;
    bool software_ = false;
    Limits limits_;
};

}  // namespace tatter::gpu
