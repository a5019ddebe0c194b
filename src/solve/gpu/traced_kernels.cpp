#include "solve/gpu/traced_kernels.hpp"

#include <typeinfo>

#include "math/traced_elementary.hpp"

namespace tatter::solve {
namespace {

void run_in(auto& context, const auto& any_kernel, KernelTrace& trace) {
    std::visit(
        [&](const auto& kernel) {
            trace.name = typeid(kernel).name();
            kernel(context);
        },
        any_kernel);
}

}  // namespace

void trace_kernel(const GridKernel& kernel, const Grid& grid, const Pages& pages,
                  KernelTrace& trace) {
    TracingGridContext context(pages, trace, grid);
    run_in(context, kernel, trace);
    context.finish();
}

void trace_kernel(const ItemKernel& kernel, const Pages& pages, KernelTrace& trace) {
    TracingItemContext context(pages, trace);
    run_in(context, kernel, trace);
}

}  // namespace tatter::solve
