// The multigrid of solve/multigrid.hpp on a GPU. Every dispatch serves both hierarchies.
#pragma once

#include <deque>
#include <vector>

#include "solve/gpu/pages.hpp"
#include "solve/gpu/pipeline.hpp"
#include "solve/multigrid.hpp"

namespace tatter::solve {

class GpuMultigrid {
public:
    // `fields` lie in `pages`, whose buffers must not be replaced afterwards.
    GpuMultigrid(gpu::Device& device, const Grid& grid, const MultigridFields& fields, Pages& pages,
                 const gpu::Buffer& counters);

    // Must come before `factor` whenever the links may have changed. It has no gate.
    const Dispatch& weigh() const { return weigh_; }
    const std::vector<Dispatch>& factor() const { return factor_; }
    const std::vector<Dispatch>& apply() const { return apply_; }
    std::size_t bytes() const { return bytes_; }

private:
    std::deque<Pipeline> pipelines_;
    Dispatch weigh_;
    std::vector<Dispatch> factor_;
    std::vector<Dispatch> apply_;
    std::size_t bytes_ = 0;
};

}  // namespace tatter::solve
