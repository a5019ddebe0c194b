// Handles to what a Device makes, and the descriptions they are made from. Copies of a handle share
// one object, which lives until the last of them, and the last queued use of it, is gone.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace tatter::gpu {

// No adapter, a rejected call, exhausted memory or a lost device.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class DeviceLost : public Error {
public:
    using Error::Error;
};

// The device's limits are too low.
class Unsuitable : public Error {
public:
    using Error::Error;
};

struct Handle {
    std::shared_ptr<void> native;

    explicit operator bool() const { return native != nullptr; }
};

// Every kind can be written, cleared and copied to; all but `readback` can be copied from.
enum class BufferKind : std::uint8_t {
    storage,  // may also hold the arguments of an indirect dispatch
    uniform,
    vertex,
    index,     // 32-bit
    readback,  // read by the host without a further copy
};

struct Buffer : Handle {
    std::uint64_t size = 0;  // bytes
    BufferKind kind = BufferKind::storage;
};

enum class Format : std::uint8_t {
    rgba8,
    rgba8_srgb,
    bgra8,
    bgra8_srgb,
    rgba16_float,
    depth32_float
};

struct TextureSpec {
    int width = 1;
    int height = 1;
    Format format = Format::rgba8;
    int levels = 1;
    int samples = 1;
    bool target = false;    // can be drawn to
    bool computed = false;  // can be written by a compute shader
};

// Two-dimensional. The handle is a view of all its levels.
struct Texture : Handle {
    Handle storage;
    TextureSpec spec;
};

// Another program's WGPUTextureView, to draw to. It holds no reference.
Texture borrow_target(void* wgpu_view, int width, int height, Format format);

struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

// Filters linearly, between levels too.
struct SamplerSpec {
    bool repeat = false;   // or else clamps to the edge
    bool compare = false;  // gives the share of depth texels at or beyond the reference
    int anisotropy = 1;    // up to 16; keeps a texture sharp at a slant
};

struct Sampler : Handle {};
struct Shader : Handle {};
struct Layout : Handle {};  // of one bind group
struct BindGroup : Handle {};
struct ComputePipeline : Handle {};
struct RenderPipeline : Handle {};
struct Recording : Handle {};  // finished commands, good for one submit

enum class Binding : std::uint8_t {
    uniform,
    dynamic_uniform,  // takes an offset each time its group is bound
    storage,
    read_only_storage,
    texture,
    multisampled_texture,
    depth_texture,
    written_rgba8,  // one level of a `computed` texture
    written_rgba16_float,
    sampler,
    comparison_sampler,
};

enum class Stages : std::uint8_t { compute, render };

struct BufferRange {
    Buffer buffer;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;  // for a dynamic uniform, of one block
};

using Resource = std::variant<Buffer, BufferRange, Texture, Sampler>;

struct RenderPipelineSpec {
    std::string label;
    Shader shader;
    std::string vertex_entry;
    std::string fragment_entry;  // empty for depth alone
    std::vector<Layout> layouts;
    // The floats in each attribute of the one, tightly packed, vertex buffer, by location.
    std::vector<int> attributes;
    std::optional<Format> color;
    bool blend = false;  // premultiplied alpha, over what is there
    std::optional<Format> depth;
    bool depth_write = true;  // nearer or equal always passes
    int samples = 1;
    bool strip = false;  // each vertex makes a triangle with the two before it
};

// What a render pass draws to. Colour starts at `clear`, and depth at 1.
struct RenderTargets {
    Texture color;    // may be null
    Texture resolve;  // may be null; takes the mean of the samples of `color`
    Texture depth;    // may be null
    std::array<double, 4> clear = {};
};

}  // namespace tatter::gpu
