// A CPU machine's memory, as its kernels see it.
#pragma once

#include <atomic>

#include "solve/memory.hpp"

namespace tatter::solve {

struct HostMemory {
    Grid grid;
    float* const* floats = nullptr;  // by id
    int* const* ints = nullptr;      // by id, tallies included
    int* counters = nullptr;
    const float* totals = nullptr;

    float uniform(FloatArray array, int index) const { return floats[array.id][index]; }
    float total(Total total) const { return totals[total.index]; }

    // Looks first, so that threads do not fight over a flag that is already up.
    void raise(Counter counter, bool raised) const {
        const std::atomic_ref<int> flag(counters[counter.index]);
        if (raised && flag.load(std::memory_order_relaxed) == 0) {
            flag.store(1, std::memory_order_relaxed);
        }
    }
};

}  // namespace tatter::solve
