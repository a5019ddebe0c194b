// Turns the traces of kernels into dispatches, compiling each distinct one once.
#pragma once

#include <string>
#include <unordered_map>

#include "solve/gpu/kernel_trace.hpp"
#include "solve/gpu/pipeline.hpp"

namespace tatter::solve {

// Also owns what every kernel may use besides its arrays: the counters and the totals.
class KernelCompiler {
public:
    KernelCompiler(gpu::Device& device, const Grid& grid, Pages& pages);

    Dispatch over_grid(const KernelTrace& trace, const Grid& grid);
    // As ItemPass describes.
    Dispatch over_items(const KernelTrace& trace, int count, Counter length = {},
                        int per_entry = 1);

    const gpu::Buffer& counters() const { return counters_; }
    void clear_totals(gpu::Commands& commands, int count) const;
    std::size_t bytes() const { return counters_.size + parts_.size; }

private:
    Dispatch dispatch(const KernelTrace& trace, int count, int workgroups);
    Pipeline compile(const KernelTrace& trace);

    gpu::Device* device_;
    Pages* pages_;
    int grid_workgroups_;
    gpu::Buffer counters_;
    gpu::Buffer parts_;  // of each total, one for each workgroup of a grid pass
    std::unordered_map<std::string, Pipeline> pipelines_;  // by fingerprint
};

}  // namespace tatter::solve
