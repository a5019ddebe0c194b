// Moves vectors between the sheet and the levels of a hierarchy. Coarsening is
// across the lines only, so each row goes down or up through all levels by itself.
#pragma once

#include <algorithm>
#include <cstddef>

#include "solve/cpu/line_kernels.hpp"
#include "solve/kernels/arms.hpp"

namespace tatter::solve {

template <class Lanes>
struct TransferKernels {
    using Real = typename Lanes::Real;
    using Lines = LineKernels<Lanes>;
    using Index = std::ptrdiff_t;
    static constexpr int lanes = Lanes::count;

    static int group_size(const Hierarchy& h, int row) { return min(rows_per_group, h.rows - row); }

    // Lanes past the last line stay zero.
    static void store_lines(float* plane, int line, int lines, const Real& value) {
        Lanes::store(plane + line, select(Lanes::first(lines - line), value, Real(0.0f)));
    }

    // Copies `count` rows of one plane from the sheet.
    static void fetch(const Hierarchy& h, const PlaneView& from, int row, int count, float* to,
                      Index pitch) {
        const int lines = h.levels[0].lines;
        if (h.axis == 0) {
            Lanes::transpose(from.origin + row, from.row_pitch, to, pitch, lines, count);
            return;
        }
        for (int k = 0; k < count; ++k) {
            const float* const source = from.at(0, 0, row + k).origin;
            float* const target = to + (k * pitch);
            int line = 0;
            for (; line + lanes <= lines; line += lanes)
                Lanes::store(target + line, Lanes::load(source + line));
            if (line < lines) store_lines(target, line, lines, Lanes::load(source + line));
        }
    }

    // Asks for the cache lines of one row of a plane of the sheet.
    [[gnu::always_inline]] static void prefetch(const Hierarchy& h, const PlaneView& from,
                                                int row) {
        const int lines = h.levels[0].lines;
        if (h.axis == 0) {
            for (int y = 0; y < lines; ++y) Lanes::prefetch(from.at(0, row, y).origin);
        } else {
            for (int x = 0; x < lines; x += Grid::alignment)
                Lanes::prefetch(from.at(0, x, row).origin);
        }
    }

    // The weight of coarse line J in fine line 2 J + offset, where `shares` points at J.
    template <int FineOffset>
    static Real weight(const float* shares) {
        if constexpr (FineOffset == 0) return 1.0f;
        return FineOffset > 0 ? Lanes::load(shares) : 1.0f - Lanes::load(shares - 1);
    }

    static float* plane_of(const LineLevel& level, int row, int component) {
        return level.vector + (Index{(3 * row) + component} * level.stride);
    }

    static void keep_free(const Hierarchy& h, int row) {
        const LineLevel level = h.levels[0];
        for (int line = 0; line < level.lines; line += lanes) {
            const Real free = Lanes::load(h.free + (Index{row} * level.stride) + line);
            float* value = plane_of(level, row, 0) + line;
            Lines::store(value, level.stride, Lines::load(value, level.stride) * free);
        }
    }

    [[gnu::flatten]] static void restrict_rows(const Hierarchy& h, int first_row) {
        const int end = first_row + group_size(h, first_row);
        for (int component = 0; component < 3; ++component) {
            fetch(h, h.residual.at(component), first_row, end - first_row,
                  plane_of(h.levels[0], first_row, component), Index{3} * h.levels[0].stride);
        }
        for (int row = first_row; row < end; ++row) keep_free(h, row);
        for (int depth = 1; depth < h.level_count; ++depth) {
            const LineLevel fine = h.levels[depth - 1];
            const LineLevel coarse = h.levels[depth];
            for (int row = first_row; row < end; ++row) {
                for (int line = 0; line < coarse.lines; line += lanes) {
                    const float* shares = coarse.shares + (Index{row} * coarse.stride) + line;
                    const Real below = weight<-1>(shares);
                    const Real above = weight<1>(shares);
                    unrolled<3>([&](auto component) {
                        const float* from = plane_of(fine, row, component) + (Index{2} * line);
                        store_lines(plane_of(coarse, row, component), line, coarse.lines,
                                    Lanes::load_even(from) + below * Lanes::load_even(from - 1) +
                                        above * Lanes::load_even(from + 1));
                    });
                }
            }
        }
    }

    [[gnu::flatten]] static void prolong_rows(const Hierarchy& h, int first_row) {
        const int end = first_row + group_size(h, first_row);
        for (int depth = h.level_count - 1; depth > 0; --depth) {
            const LineLevel fine = h.levels[depth - 1];
            const LineLevel coarse = h.levels[depth];
            if (!fine.is_solved())
                std::fill(plane_of(fine, first_row, 0), plane_of(fine, end, 0), 0.0f);
            for (int row = first_row; row < end; ++row) {
                for (int line = 0; line < coarse.lines; line += lanes) {
                    const Real share =
                        Lanes::load(coarse.shares + (Index{row} * coarse.stride) + line);
                    const auto has_even = Lanes::first(((fine.lines + 1) / 2) - line);
                    const auto has_odd = Lanes::first((fine.lines / 2) - line);
                    unrolled<3>([&](auto component) {
                        const float* from = plane_of(coarse, row, component) + line;
                        const Real own = Lanes::load(from);
                        const Real between = share * own + (1.0f - share) * Lanes::load(from + 1);
                        Lanes::add_interleaved(plane_of(fine, row, component) + (Index{2} * line),
                                               select(has_even, own, Real(0.0f)),
                                               select(has_odd, between, Real(0.0f)));
                    });
                }
            }
        }
        for (int row = first_row; row < end; ++row) keep_free(h, row);
        for (int component = 0; component < 3; ++component) deliver(h, first_row, component);
    }

    static void deliver(const Hierarchy& h, int first_row, int component) {
        const LineLevel level = h.levels[0];
        const PlaneView to = h.correction.at(component);
        if (h.axis == 0) {
            Lanes::transpose(plane_of(level, first_row, component), Index{3} * level.stride,
                             to.origin + first_row, to.row_pitch, group_size(h, first_row),
                             level.lines);
            return;
        }
        for (int row = first_row; row < first_row + group_size(h, first_row); ++row) {
            for (int line = 0; line < level.lines; line += lanes) {
                float* value = to.at(0, line, row).origin;
                Lanes::store(value, Lanes::load(value) +
                                        Lanes::load(plane_of(level, row, component) + line));
            }
        }
    }
};

}  // namespace tatter::solve
