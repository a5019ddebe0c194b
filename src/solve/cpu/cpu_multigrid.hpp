// The multigrid of solve/multigrid.hpp on the CPU: its storage, and its share-out between threads.
#pragma once

#include "solve/cpu/aligned_store.hpp"
#include "solve/cpu/kernel_set.hpp"
#include "solve/cpu/stopwatch.hpp"
#include "solve/cpu/thread_pool.hpp"

namespace tatter::solve {

class CpuMultigrid {
public:
    CpuMultigrid(const MultigridFields& fields, const HostMemory& memory, const KernelSet& kernels,
                 ThreadPool& pool);

    void factor(Stopwatch& stopwatch);
    void apply(Stopwatch& stopwatch);
    std::size_t bytes() const { return store_.bytes(); }

private:
    struct LinePack {
        int axis;
        int level;
        int line;
    };

    float* padded(std::size_t size);
    void add_levels(Hierarchy& hierarchy, const Grid& grid);
    template <class Work>
    void for_rows(const Work& work);
    void for_lines(void (*kernel)(const LineLevel&, int, int));

    const KernelSet& kernels_;
    ThreadPool& pool_;
    AlignedStore<float> store_;
    std::array<Hierarchy, 2> hierarchies_;
    std::array<std::vector<float*>, 2> scratch_;  // for each thread
    std::vector<LinePack> line_packs_;
};

}  // namespace tatter::solve
