#include "solve/gpu/gpu_multigrid.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <string>
#include <utility>

namespace tatter::embedded {
extern const std::string_view solve_coarsen_wgsl, solve_factor_wgsl, solve_lines_wgsl,
    solve_matrix_wgsl, solve_pairs_wgsl, solve_prolong_wgsl, solve_restrict_wgsl,
    solve_substitute_wgsl, solve_weigh_wgsl, solve_rows_wgsl;
}  // namespace tatter::embedded

namespace tatter::solve {
namespace {

constexpr int tile = 8;  // nodes along each side of a workgroup's square
constexpr int band = 8;  // floats that memory delivers together
constexpr int warp = 32;
constexpr int most_lanes = 256;    // WebGPU's default limit for a workgroup
constexpr int most_staged = 1024;  // Samples in its default 16 KiB of workgroup memory
constexpr int strand_count = 8;    // see matrix.wgsl
constexpr int floats_per_strand = 9;
constexpr int floats_per_word = 4;
constexpr int words_per_pair = 15;     // see rows.wgsl
constexpr int words_per_stretch = 23;  // see factor.wgsl
// Up to this the time goes in waiting for memory, and beyond it in moving bytes.
constexpr int most_nodes_of_small_sheet = 60'000;
constexpr int floats_per_sample = 4;
constexpr int floats_per_six = 8;

int round_up(int value, int multiple) {
    return divide_up(value, multiple) * multiple;
}

// One hierarchy.
struct Lines {
    int length;
    std::vector<int> counts;  // on each level

    int levels() const { return static_cast<int>(counts.size()); }
    int total() const { return std::accumulate(counts.begin(), counts.end(), 0); }
    int solved() const {
        int sum = 0;
        for (int depth = 0; depth < levels(); ++depth)
            sum += is_solved(depth, levels()) ? counts[depth] : 0;
        return sum;
    }
    int nodes() const { return total() * round_up(length, band); }
    int coarse_nodes() const { return (total() - counts.front()) * round_up(length, band); }
    int pairs_in_line() const { return divide_up(length, 2); }
    // Until `lanes` can have a pair each.
    int streamed_rounds(int lanes) const {
        int rounds = 0;
        while ((pairs_in_line() >> rounds) > lanes) ++rounds;
        return rounds;
    }
};

struct Shape {
    Grid grid;
    std::uint32_t workgroup_memory;
    Lines x = {grid.width, level_line_counts(grid.height, grid)};
    Lines y = {grid.height, level_line_counts(grid.width, grid)};
    int pairs = (x.solved() * x.pairs_in_line()) + (y.solved() * y.pairs_in_line());
    int stretches = (pairs / 2) + x.solved() + y.solved();
    bool is_large = grid.nodes() > most_nodes_of_small_sheet;
    int longest = std::max(x.pairs_in_line(), y.pairs_in_line());  // in pairs
    // Most of a line's lanes idle in most rounds, so where lines must take turns each gets fewer.
    int line_lanes = std::min(round_up(is_large ? longest / 4 : longest, warp), most_lanes);
    int mailboxes = (longest / 2) + 1;
    bool mail_is_near = sizeof(float) * 6 * 2 * mailboxes <= workgroup_memory;
    // Side by side they use memory better, but a small sheet needs a workgroup for each.
    int sections = is_large ? 4 : 2;

    int workgroups_with(int sections_each) const {
        return divide_up(grid.width, sections_each) + divide_up(grid.height, sections_each);
    }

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
        define("solved_lines", both(x.solved(), y.solved()));
        define("coarse_nodes", both(x.coarse_nodes(), y.coarse_nodes()));
        define("pair_pitch", pairs);
        define("words_per_pair", words_per_pair);
        define("stretch_pitch", stretches);
        define("words_per_stretch", words_per_stretch);
        define("tile", tile);
        define("band", band);
        define("band_lines", most_lanes / band);
        define("line_lanes", line_lanes);
        define("streamed_rounds",
               both(x.streamed_rounds(line_lanes), y.streamed_rounds(line_lanes)));
        define("mailboxes", mailboxes);
        define("mail_is_near", mail_is_near);
        // Factoring needs so many registers that wider workgroups would have to take turns.
        define("factor_lanes", is_large && longest > most_lanes ? 2 * warp : warp);
        define("sections", sections);
        define("section_lanes", std::min(round_up(2 * longest, warp), most_lanes / sections));
        define("staged_lines", std::min(std::max(x.total(), y.total()), most_staged / sections));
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
    const Shape shape = {grid, device.limits().workgroup_memory};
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
    const auto step = [&](const char* name, std::array<int, 2> workgroups,
                          std::vector<Storage> storage,
                          std::initializer_list<std::string_view> parts) {
        std::string source = shape.wgsl();
        for (const std::string_view part : parts) {
            source += part;
        }
        storage.push_back({"counters", "i32", whole(counters), false});
        return Dispatch{
            .pipeline = &pipelines_.emplace_back(device, name, std::move(storage), source),
            .workgroups = workgroups,
            .name = name};
    };
    const std::int64_t nodes = shape.x.nodes() + shape.y.nodes();
    const std::int64_t coarse_nodes = shape.x.coarse_nodes() + shape.y.coarse_nodes();
    const int lines = shape.x.solved() + shape.y.solved();
    const std::int64_t pairs = shape.pairs;
    const Storage strands = own("strands", "f32", coarse_nodes * strand_count * floats_per_strand);
    const Storage coarse_links = own("coarse_links", "f32", coarse_nodes);
    const Storage shares = own("shares", "f32", nodes);
    const Storage samples = own("samples", "Sample", nodes * floats_per_sample);
    const Storage factors =
        own("factors", "vec4u",
            ((pairs * words_per_pair) + (std::int64_t{shape.stretches} * words_per_stretch)) *
                floats_per_word);
    const Storage far_mail =
        own("far_mail", "Six",
            (shape.mail_is_near ? 1 : pairs + (std::int64_t{2} * lines)) * floats_per_six);
    const Storage couplings = read_only(field("couplings", fields.couplings));
    const Storage diagonal = read_only(field("diagonal", fields.diagonal));
    const Storage free = field("free", fields.free);

    using namespace embedded;
    weigh_ =
        step("Factor shares", {shape.workgroups_with(band), 1},
             {read_only(field("links", fields.links)), coarse_links, shares}, {solve_weigh_wgsl});
    factor_ = {step("Factor coarsen", {strand_count, shape.workgroups_with(band)},
                    {couplings, diagonal, read_only(free), read_only(shares), strands},
                    {solve_matrix_wgsl, solve_coarsen_wgsl}),
               step("Factor lines", {lines, 1},
                    {couplings, diagonal, read_only(free), read_only(strands), factors},
                    {solve_matrix_wgsl, solve_pairs_wgsl, solve_rows_wgsl, solve_factor_wgsl})};
    apply_ = {
        step("Precondition restrict", {shape.workgroups_with(shape.sections), 1},
             {read_only(field("residual", fields.residual)), read_only(free), read_only(shares),
              samples},
             {solve_restrict_wgsl}),
        step("Precondition lines", {lines, 1}, {factors, samples, far_mail},
             {solve_pairs_wgsl, solve_rows_wgsl, solve_substitute_wgsl}),
        step("Precondition prolong", {divide_up(grid.width, tile), divide_up(grid.height, tile)},
             {read_only(samples), free, field("correction", fields.correction)},
             {solve_prolong_wgsl})};
}

}  // namespace tatter::solve
