// A compiled compute shader with the storage that it binds, and one use of it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/device.hpp"

namespace tatter::solve {

// All that differs between the dispatches of one pipeline. It mirrors shaders/arguments.wgsl, and
// its size is the coarsest alignment that WebGPU lets a device ask of a uniform.
struct Arguments {
    static constexpr int unused = -1;

    int gate = unused;  // a counter
    int inverted = 0;
    int count = 0;        // of items, or the most there can be
    int length = unused;  // a counter
    int per_entry = 1;
    int threads = 0;  // in the whole dispatch
    int level = 0;    // of the multigrid
    int never = 0;    // always 0, which a shader compiler cannot know
    // Indices, in the order in which the kernel's trace met them.
    std::array<int, 32> counters = {};
    std::array<int, 12> totals_read = {};
    std::array<int, 12> totals_added = {};
};
static_assert(sizeof(Arguments) == 256);

// A binding, which the shader knows as `name: array<element>`.
struct Storage {
    std::string name;
    std::string element;
    gpu::BufferRange range;
    bool writable = true;
};

class Pipeline {
public:
    // `wgsl` has an entry point `main`, and is given `arguments` and the storage.
    Pipeline(gpu::Device& device, std::string_view label, std::vector<Storage> storage,
             std::string_view wgsl);

    const gpu::ComputePipeline& compiled() const { return compiled_; }
    // The group takes the offset of one block of `arguments`.
    gpu::BindGroup bind(gpu::Device& device, const gpu::Buffer& arguments) const;

private:
    std::vector<Storage> storage_;
    gpu::Layout layout_;
    gpu::ComputePipeline compiled_;
};

struct Dispatch {
    const Pipeline* pipeline = nullptr;
    std::array<int, 2> workgroups = {1, 1};
    Arguments arguments = {};
    std::string_view name = {};  // for a Profile
};

constexpr int divide_up(int value, int divisor) {
    return (value / divisor) + (value % divisor > 0 ? 1 : 0);
}

inline gpu::BufferRange whole(const gpu::Buffer& buffer) {
    return {buffer, 0, buffer.size};
}

}  // namespace tatter::solve
