// A fixed list of dispatches, with their arguments on the device.
#pragma once

#include <span>
#include <vector>

#include "gpu/stopwatch.hpp"
#include "solve/gpu/pipeline.hpp"
#include "solve/profile.hpp"

namespace tatter::solve {

class DispatchList {
public:
    DispatchList(gpu::Device& device, std::span<const Dispatch> dispatches);

    // A stopwatch gets a mark before the first and after each.
    void record(gpu::Commands& commands, const gpu::Stopwatch* stopwatch = nullptr) const;
    // Given that stopwatch's laps, and the counters that the run left.
    void tell(Profile& profile, std::span<const double> laps, std::span<const int> counters) const;
    int size() const { return static_cast<int>(entries_.size()); }
    std::size_t bytes() const { return arguments_.size; }

private:
    struct Entry {
        Dispatch dispatch;
        gpu::BindGroup group;
    };

    gpu::Buffer arguments_;
    std::vector<Entry> entries_;
};

}  // namespace tatter::solve
