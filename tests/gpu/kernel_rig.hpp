// Runs kernels that are not among the solver's own on the device.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "render/shared_device.hpp"
#include "solve/gpu/dispatch_list.hpp"
#include "solve/gpu/kernel_compiler.hpp"

namespace tatter::solve {

class KernelRig {
public:
    explicit KernelRig(Grid grid = {2, 2}, std::uint64_t page_bytes = Pages::largest_page)
        : grid_(grid),
          pages_(*shared_device(), page_bytes),
          compiler_(*shared_device(), grid, pages_) {}

    template <class Array>
    Array allocate(Element element, int size) {
        return {pages_.allocate(element, size), size};
    }
    FloatArray floats(const std::vector<float>& values) {
        const auto array = allocate<FloatArray>(Element::real, static_cast<int>(values.size()));
        pages_.write(array.id, std::as_bytes(std::span(values)));
        return array;
    }
    template <class Value>
    std::vector<Value> read(const auto& array) {
        std::vector<Value> values(array.size);
        pages_.read(array.id, std::as_writable_bytes(std::span(values)));
        return values;
    }

    Dispatch over_grid(const auto& kernel) {
        KernelTrace trace;
        TracingGridContext context(pages_, trace, grid_);
        kernel(context);
        context.finish();
        return compiler_.over_grid(trace, grid_);
    }
    Dispatch over_items(const auto& kernel, int count, Counter length = {}, int per_entry = 1) {
        KernelTrace trace;
        TracingItemContext context(pages_, trace);
        kernel(context);
        return compiler_.over_items(trace, count, length, per_entry);
    }

    // Returns the first few counters.
    std::vector<int> run(const std::vector<Dispatch>& dispatches) {
        gpu::Device& device = *shared_device();
        gpu::Commands commands = device.record();
        DispatchList(device, dispatches).record(commands);
        device.submit(std::move(commands));
        std::vector<int> counters(4);
        device.read(compiler_.counters(), std::as_writable_bytes(std::span(counters)));
        return counters;
    }

private:
    Grid grid_;
    Pages pages_;
    KernelCompiler compiler_;
};

}  // namespace tatter::solve
