#include "solve/cpu/cpu_multigrid.hpp"

namespace tatter::solve {
namespace {

constexpr int rows_per_task = 16;  // a cache line of the sheet, when rows are its columns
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
            scratch_[axis].push_back(padded(std::size_t{rows_per_group} * hierarchy.scratch_pitch));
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
    for (const int lines :
         level_line_counts(hierarchy.axis == 0 ? grid.height : grid.width, grid)) {
        LineLevel& level = hierarchy.levels.at(hierarchy.level_count);
        level.lines = lines;
        level.stride = round_up(lines + 4, 2 * Grid::alignment);
        level.scratch_offset = hierarchy.scratch_pitch;
        level.shares = padded((rows + Grid::halo) * level.stride);
        level.vector = padded(3 * rows * level.stride);
        level.factors = store_.add(rows * factor_planes * round_up(lines, kernels_.lanes));
        for (int line = 0; line < lines; line += kernels_.lanes) {
            line_packs_.push_back({hierarchy.axis, hierarchy.level_count, line});
        }
        hierarchy.scratch_pitch += galerkin_planes * level.stride;
        ++hierarchy.level_count;
    }
    hierarchy.free = padded((rows + Grid::halo) * hierarchy.levels[0].stride);
}

template <class Work>
void CpuMultigrid::for_rows(int first_axis, int last_axis, const Work& work) {
    const auto tasks_of = [&](int axis) {
        const bool wanted = axis >= first_axis && axis <= last_axis;
        return wanted ? round_up(hierarchies_[axis].rows, rows_per_task) / rows_per_task : 0;
    };
    pool_.run(tasks_of(0) + tasks_of(1), [&](int task, int thread) {
        const int axis = task < tasks_of(0) ? 0 : 1;
        const Hierarchy& hierarchy = hierarchies_[axis];
        const int begin = (task - (axis * tasks_of(0))) * rows_per_task;
        for (int row = begin; row < min(begin + rows_per_task, hierarchy.rows);
             row += rows_per_group) {
            work(hierarchy, row, scratch_[axis][thread]);
        }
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
    for_rows(0, 1, kernels_.weigh_rows);
    for_rows(0, 1, kernels_.coarsen_rows);
    stopwatch.lap("Factor coarsen");
    for_lines(kernels_.factor_lines);
    stopwatch.lap("Factor lines");
}

void CpuMultigrid::apply(Stopwatch& stopwatch) {
    for_rows(0, 1, [&](const Hierarchy& h, int row, float*) { kernels_.restrict_rows(h, row); });
    stopwatch.lap("Precondition restrict");
    for_lines(kernels_.solve_lines);
    stopwatch.lap("Precondition lines");
    for (int axis = 0; axis < 2; ++axis) {
        for_rows(axis, axis,
                 [&](const Hierarchy& h, int row, float*) { kernels_.prolong_rows(h, row); });
    }
    stopwatch.lap("Precondition prolong");
}

}  // namespace tatter::solve
