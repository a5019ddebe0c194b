#include "solve/cpu/cpu_multigrid.hpp"

namespace tatter::solve {
namespace {

constexpr int margin = 2 * Grid::alignment;

int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

}  // namespace

CpuMultigrid::CpuMultigrid(const MultigridFields& fields, const HostMemory& memory,
                           const KernelSet& kernels, ThreadPool& pool)
    : kernels_(kernels), pool_(pool) {
    const auto view = [&](const Field& field) {
        return PlaneView{memory.floats[field.array.id] + field.index(0, 0, 0), field.stride,
                         field.row_pitch()};
    };
    for (int axis = 0; axis < 2; ++axis) {
        Hierarchy& hierarchy = hierarchies_[axis];
        hierarchy.axis = axis;
        hierarchy.couplings = view(fields.couplings);
        hierarchy.diagonal = view(fields.diagonal);
        hierarchy.free_field = view(fields.free);
        hierarchy.links = view(fields.links);
        hierarchy.residual = view(fields.residual);
        hierarchy.correction = view(fields.correction);
        add_levels(hierarchy, memory.grid);
        for (int thread = 0; thread < pool.threads(); ++thread) {
            scratch_[axis].push_back(padded(hierarchy.scratch_size));
        }
    }
}

// Packs are read a little before a row and a little after it.
float* CpuMultigrid::padded(std::size_t size) {
    return store_.add(size + margin + margin) + margin;
}

void CpuMultigrid::add_levels(Hierarchy& hierarchy, const Grid& grid) {
    hierarchy.rows = hierarchy.axis == 0 ? grid.width : grid.height;
    const std::size_t rows = hierarchy.rows;
    const std::vector<int> counts =
        level_line_counts(hierarchy.axis == 0 ? grid.height : grid.width, grid);
    for (const int lines : counts) {
        LineLevel& level = hierarchy.levels.at(hierarchy.level_count);
        level.lines = lines;
        // An odd number of cache lines, so that planes do not crowd into the same sets.
        level.stride = round_up(lines + 4, 2 * Grid::alignment) + Grid::alignment;
        level.scratch_offset = hierarchy.scratch_size;
        level.shares = padded((rows + Grid::halo) * level.stride);
        level.vector = padded(3 * rows * level.stride);
        if (is_solved(hierarchy.level_count, static_cast<int>(counts.size()))) {
            level.factors = store_.add(rows * factor_planes * round_up(lines, kernels_.lanes));
            for (int line = 0; line < lines; line += kernels_.lanes)
                line_packs_.push_back({hierarchy.axis, hierarchy.level_count, line});
        }
        hierarchy.scratch_size +=
            (hierarchy.level_count == 0 ? rows_per_task : 1) * band_planes * level.stride;
        ++hierarchy.level_count;
    }
    hierarchy.free = padded((rows + Grid::halo) * hierarchy.levels[0].stride);
}

// Tasks of the two hierarchies alternate, so that each thread's share holds some of both.
template <class Work>
void CpuMultigrid::for_rows(const Work& work) {
    const auto tasks_of = [&](int axis) {
        return ((hierarchies_[axis].rows - 1) / rows_per_task) + 1;
    };
    const int across = tasks_of(0);
    const int all = across + tasks_of(1);
    pool_.run(all, [&](int task, int thread) {
        const int before = task * across / all;  // tasks of axis 0
        const int axis = (task + 1) * across / all > before ? 0 : 1;
        work(hierarchies_[axis], (axis == 0 ? before : task - before) * rows_per_task,
             scratch_[axis][thread]);
    });
}

void CpuMultigrid::for_lines(void (*kernel)(const LineLevel&, int, int)) {
    pool_.run(static_cast<int>(line_packs_.size()), [&](int task, int /*thread*/) {
        const LinePack& pack = line_packs_[task];
        const Hierarchy& hierarchy = hierarchies_[pack.axis];
        kernel(hierarchy.levels[pack.level], hierarchy.rows, pack.line);
    });
}

void CpuMultigrid::factor(Stopwatch& stopwatch) {
    for_rows(kernels_.weigh_rows);
    for_rows(kernels_.coarsen_rows);
    stopwatch.lap("Factor coarsen");
    for_lines(kernels_.factor_lines);
    stopwatch.lap("Factor lines");
}

void CpuMultigrid::apply(Stopwatch& stopwatch) {
    const auto for_groups = [](auto kernel, const Hierarchy& h, int first_row) {
        for (int row = first_row; row < min(first_row + rows_per_task, h.rows);
             row += rows_per_group)
            kernel(h, row);
    };
    for_rows(
        [&](const Hierarchy& h, int row, float*) { for_groups(kernels_.restrict_rows, h, row); });
    stopwatch.lap("Precondition restrict");
    for_lines(kernels_.solve_lines);
    stopwatch.lap("Precondition lines");
    const Hierarchy& along_x = hierarchies_[0];
    const Hierarchy& along_y = hierarchies_[1];
    pool_.run(((along_x.rows - 1) / rows_per_task) + 1, [&](int task, int /*thread*/) {
        for_groups(kernels_.prolong_rows, along_x, task * rows_per_task);
    });
    pool_.run(((along_y.rows - 1) / rows_per_group) + 1, [&](int task, int /*thread*/) {
        kernels_.prolong_rows(along_y, task * rows_per_group);
    });
    stopwatch.lap("Precondition prolong");
}

}  // namespace tatter::solve
