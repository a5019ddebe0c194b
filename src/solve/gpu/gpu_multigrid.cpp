#include "solve/gpu/gpu_multigrid.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <string>
#include <utility>

namespace tatter::embedded {
extern const std::string_view solve_coarsen_wgsl, solve_factor_wgsl, solve_lines_wgsl,
    solve_matrix_wgsl, solve_pairs_wgsl, solve_prolong_wgsl, solve_restrict_wgsl,
    solve_substitute_wgsl;
}  // namespace tatter::embedded

namespace tatter::solve {
namespace {

constexpr int tile = 8;  // nodes along each side of a workgroup's square
constexpr int warp = 32;
constexpr int most_lanes = 256;      // WebGPU's default limit for a workgroup
constexpr int most_staged = 1024;    // Samples in its default 16 KiB of workgroup memory
constexpr int stored_blocks = 9;     // see matrix.wgsl
constexpr int floats_per_pair = 99;  // see pairs.wgsl
constexpr int floats_per_sample = 4;
constexpr int floats_per_mailbox = 16;  // two of Six, padded

// One hierarchy.
struct Lines {
    int length;
    std::vector<int> counts;  // on each level

    int levels() const { return static_cast<int>(counts.size()); }
    int total() const { return std::accumulate(counts.begin(), counts.end(), 0); }
    int coarse_nodes() const { return (total() - counts.front()) * length; }
    int pairs_in_line() const { return divide_up(length, 2); }
    int tiles(int level) const {
        return level < levels() ? divide_up(length, tile) * divide_up(counts[level], tile) : 0;
    }
};

struct Shape {
    Grid grid;
    Lines x = {grid.width, level_line_counts(grid.height, grid)};
    Lines y = {grid.height, level_line_counts(grid.width, grid)};
    int coarse_nodes = x.coarse_nodes() + y.coarse_nodes();
    int pairs = (x.total() * x.pairs_in_line()) + (y.total() * y.pairs_in_line());
    int longest = std::max(x.pairs_in_line(), y.pairs_in_line());  // in pairs
    bool resident = longest <= most_lanes && std::max(x.total(), y.total()) <= most_staged;

    std::string wgsl() const {
        std::string text;
        const auto define = [&](std::string_view name, const auto& value) {
            text += std::format("const {} = {};\n", name, value);
        };
        const auto both = [](int a, int b) { return std::format("vec2i({}, {})", a, b); };
        define("size", both(grid.width, grid.height));
        define("stride", grid.stride());
        define("halo", Grid::halo);
        define("field_margin", Grid::alignment);
        define("level_counts", both(x.levels(), y.levels()));
        define("line_counts", both(x.total(), y.total()));
        define("coarse_nodes", both(x.coarse_nodes(), y.coarse_nodes()));
        define("pair_pitch", pairs);
        define("resident", resident);
        define("tile", tile);
        define("line_lanes", std::min(divide_up(longest, warp) * warp, most_lanes));
        // Factoring needs so many registers that wider workgroups would have to take turns.
        define("factor_lanes", 2 * warp);
        define("section_lanes", std::min(divide_up(2 * longest, warp) * warp, most_lanes));
        define("pivot_shift", std::format("{}f", pivot_shift));
        define("pivot_floor", std::format("{}f", pivot_floor));
        define("least_pivot_share", std::format("{}f", least_pivot_share));
        return text.append(embedded::solve_lines_wgsl);
    }
};

Storage read_only(Storage storage) {
    storage.writable = false;
    return storage;
}

}  // namespace

GpuMultigrid::GpuMultigrid(gpu::Device& device, const Grid& grid, const MultigridFields& fields,
                           Pages& pages, const gpu::Buffer& counters) {
    const Shape shape = {grid};
    // Buffers of their own, since a dispatch cannot bind one buffer both read-only and writable.
    const auto own = [&](const char* name, const char* element, std::int64_t floats) {
        Pages page(device);
        const gpu::BufferRange range = page.range(page.allocate(Element::real, floats));
        bytes_ += page.bytes();
        return Storage{name, element, range};
    };
    const auto field = [&](const char* name, const Field& values) {
        return Storage{name, "f32", pages.range(values.array.id)};
    };
    const auto compile = [&](const char* label, std::vector<Storage> storage,
                             std::initializer_list<std::string_view> parts) {
        std::string source = shape.wgsl();
        for (const std::string_view part : parts) {
            source += part;
        }
        storage.push_back({"counters", "i32", whole(counters), false});
        return &pipelines_.emplace_back(device, label, std::move(storage), source);
    };
    const std::int64_t coarse_nodes = shape.coarse_nodes;
    const std::int64_t pairs = shape.pairs;
    const Storage blocks = own("blocks", "f32", coarse_nodes * stored_blocks * 9);
    const Storage coarse_links = own("coarse_links", "f32", coarse_nodes);
    const Storage samples =
        own("samples", "Sample", (coarse_nodes + (2 * grid.nodes())) * floats_per_sample);
    const Storage factors = own("factors", "f32", pairs * floats_per_pair);
    const Storage far_mail =
        own("far_mail", "Six", (shape.resident ? 1 : pairs) * floats_per_mailbox);
    const Storage couplings = read_only(field("couplings", fields.couplings));
    const Storage diagonal = read_only(field("diagonal", fields.diagonal));
    const Storage free = field("free", fields.free);

    using namespace embedded;
    const Pipeline* coarsen =
        compile("coarsen",
                {couplings, diagonal, read_only(free), read_only(field("links", fields.links)),
                 blocks, coarse_links, samples},
                {solve_matrix_wgsl, solve_coarsen_wgsl});
    for (int level = 1; level < std::max(shape.x.levels(), shape.y.levels()); ++level) {
        factor_.push_back({coarsen,
                           {shape.x.tiles(level) + shape.y.tiles(level), stored_blocks},
                           {.count = shape.x.tiles(level), .level = level - 1}});
    }
    const int lines = shape.x.total() + shape.y.total();
    factor_.push_back(
        {compile("factor", {couplings, diagonal, read_only(free), read_only(blocks), factors},
                 {solve_matrix_wgsl, solve_pairs_wgsl, solve_factor_wgsl}),
         {lines, 1}});

    apply_ = {
        {compile("restrict",
                 {read_only(field("residual", fields.residual)), read_only(free), samples},
                 {solve_restrict_wgsl}),
         {grid.width + grid.height, 1}},
        {compile("substitute", {read_only(factors), samples, far_mail},
                 {solve_pairs_wgsl, solve_substitute_wgsl}),
         {lines, 1}},
        {compile("prolong", {read_only(samples), free, field("correction", fields.correction)},
                 {solve_prolong_wgsl}),
         {divide_up(grid.width, tile), divide_up(grid.height, tile)}}};
}

}  // namespace tatter::solve
