#include "solve/gpu/kernel_compiler.hpp"

#include <algorithm>
#include <format>
#include <span>
#include <stdexcept>
#include <utility>

namespace tatter::embedded {
extern const std::string_view solve_kernel_wgsl;
extern const std::string_view solve_totals_wgsl;
}  // namespace tatter::embedded

namespace tatter::solve {
namespace {

constexpr int lanes = 128;
constexpr int most_workgroups = 65535;      // WebGPU's default limit
constexpr int most_grid_workgroups = 1024;  // each reader of a total adds up this many parts

// A list is usually far shorter than its capacity, so it gets only enough workgroups to fill the
// device. But lavapipe ends an invocation's loops after 65,535 iterations in all, and a kernel may
// need a few hundred for an item.
constexpr int filling_hardware = 528;
constexpr int filling_software = 4;
constexpr int most_items_per_lane = 128;

// The shader reads slots four at a time, so the rest repeat the last.
void fill_slots(std::span<int> slots, const std::vector<int>& indices, int limit) {
    if (indices.size() > slots.size()) {
        throw std::length_error("a kernel uses more counters or totals than a pass can be given");
    }
    if (std::ranges::any_of(indices, [&](int index) { return index < 0 || index >= limit; })) {
        throw std::out_of_range("a kernel uses a counter or a total that does not exist");
    }
    std::fill(std::ranges::copy(indices, slots.begin()).out, slots.end(),
              indices.empty() ? 0 : indices.back());
}

bool uses_totals(const KernelTrace& trace) {
    return !trace.totals_read.empty() || !trace.totals_added.empty();
}

std::string entry_point(const KernelTrace& trace) {
    std::string text = uses_totals(trace) ? "    if (!gate_is_open_for_all(lane)) { return; }\n"
                                          : "    if (!gate_is_open()) { return; }\n";
    for (std::size_t slot = 0; slot < trace.totals_read.size(); slot += 4) {
        text += std::format("    totals_read[{0}] = read_four(lane, arguments.totals_read[{0}]);\n",
                            slot / 4);
    }
    text += "    run_items(lane, group);\n";
    for (std::size_t slot = 0; slot < trace.totals_added.size(); slot += 4) {
        text += std::format(
            "    write_four(lane, group, arguments.totals_added[{0}], {1}, totals_added[{0}]);\n",
            slot / 4, std::min<std::size_t>(trace.totals_added.size() - slot, 4));
    }
    return std::format("fn run_workgroup(lane: i32, group: i32) {{\n{}}}\n", text);
}

const char* type_of(Element element, bool atomic_tallies) {
    if (element == Element::real) {
        return "f32";
    }
    return element == Element::tally && atomic_tallies ? "atomic<i32>" : "i32";
}

}  // namespace

KernelCompiler::KernelCompiler(gpu::Device& device, const Grid& grid, Pages& pages)
    : device_(&device),
      pages_(&pages),
      grid_workgroups_(std::min(divide_up(grid.nodes(), lanes), most_grid_workgroups)),
      counters_(
          device.create_buffer("counters", gpu::BufferKind::storage, max_counters * sizeof(int))),
      parts_(device.create_buffer("totals", gpu::BufferKind::storage,
                                  sizeof(float) * max_totals * grid_workgroups_)) {}

Dispatch KernelCompiler::over_grid(const KernelTrace& trace, const Grid& grid) {
    return dispatch(trace, grid.nodes(), grid_workgroups_);
}

Dispatch KernelCompiler::over_items(const KernelTrace& trace, int count, Counter length,
                                    int per_entry) {
    int workgroups = std::min(divide_up(count, lanes), most_workgroups);
    if (length.index >= 0) {
        const int filling = device_->is_software() ? filling_software : filling_hardware;
        workgroups =
            std::min(workgroups, std::max(filling, divide_up(count, lanes * most_items_per_lane)));
    }
    Dispatch result = dispatch(trace, count, workgroups);
    result.arguments.length = length.index;
    result.arguments.per_entry = per_entry;
    return result;
}

void KernelCompiler::clear_totals(gpu::Commands& commands, int count) const {
    commands.clear(parts_, 0, sizeof(float) * count * grid_workgroups_);
}

Dispatch KernelCompiler::dispatch(const KernelTrace& trace, int count, int workgroups) {
    Arguments arguments = {.count = count, .threads = workgroups * lanes};
    fill_slots(arguments.counters, trace.counters, max_counters);
    fill_slots(arguments.totals_read, trace.totals_read, max_totals);
    fill_slots(arguments.totals_added, trace.totals_added, max_totals);

    std::string key = trace.fetches.fingerprint() + trace.code.fingerprint();
    auto found = pipelines_.find(key);
    if (found == pipelines_.end()) {
        found = pipelines_.emplace(std::move(key), compile(trace)).first;
    }
    return {&found->second, {workgroups, 1}, arguments};
}

Pipeline KernelCompiler::compile(const KernelTrace& trace) {
    std::vector<Storage> storage = {{"counters", "atomic<i32>", whole(counters_)}};
    std::string source = std::format("const lanes = {};\n", lanes);
    source += embedded::solve_kernel_wgsl;
    if (uses_totals(trace)) {
        storage.push_back({"parts", "f32", whole(parts_)});
        source += std::format("const parts_per_total = {};\n", grid_workgroups_);
        source += embedded::solve_totals_wgsl;
    }
    for (const int page : trace.pages) {
        storage.push_back({std::format("page{}", page),
                           type_of(pages_->element(page), trace.atomic_tallies),
                           whole(pages_->buffer(page))});
    }
    source +=
        std::format("fn run_item(item: i32) {{\n{}{}}}\n", trace.fetches.wgsl(), trace.code.wgsl());
    return {*device_, trace.name, std::move(storage), source + entry_point(trace)};
}

}  // namespace tatter::solve
