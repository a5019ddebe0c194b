// A fixed list of dispatches, with their arguments on the device.
#pragma once

#include <span>
#include <vector>

#include "solve/gpu/pipeline.hpp"

namespace tatter::solve {

class DispatchList {
public:
    DispatchList(gpu::Device& device, std::span<const Dispatch> dispatches);

    void record(gpu::Commands& commands) const;
    std::size_t bytes() const { return arguments_.size; }

private:
    struct Entry {
        const Pipeline* pipeline;
        gpu::BindGroup group;
        std::array<int, 2> workgroups;
    };

    gpu::Buffer arguments_;
    std::vector<Entry> entries_;
};

}  // namespace tatter::solve
