// Moves the matrix and the vectors between the sheet and the levels of a hierarchy. Coarsening is
// across the lines only, so each row goes down or up through all levels by itself.
#pragma once

#include <cstddef>
#include <cstring>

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

    // Copies a group of rows of one plane from the sheet.
    static void fetch(const Hierarchy& h, const PlaneView& from, int row, float* to, Index pitch) {
        const int lines = h.levels[0].lines;
        if (h.axis == 0) {
            Lanes::transpose(from.origin + row, from.row_pitch, to, pitch, lines,
                             group_size(h, row));
            return;
        }
        for (int k = 0; k < group_size(h, row); ++k) {
            std::memcpy(to + (k * pitch), from.at(0, 0, row + k).origin, lines * sizeof(float));
        }
    }

    // Finds which nodes are free, and the interpolation's shares on every level.
    [[gnu::flatten]] static void weigh_rows(const Hierarchy& h, int first_row, float* scratch) {
        const Index finest = h.levels[0].stride;
        fetch(h, h.free_field, first_row, h.free + (first_row * finest), finest);
        fetch(h, h.links.at(1 - h.axis), first_row, scratch, h.scratch_pitch);
        for (int k = 0; k < group_size(h, first_row); ++k) {
            float* row_scratch = scratch + (Index{k} * h.scratch_pitch);
            for (int depth = 1; depth < h.level_count; ++depth) {
                const LineLevel& fine = h.levels[depth - 1];
                const LineLevel& coarse = h.levels[depth];
                float* links = row_scratch + fine.scratch_offset;
                if (coarse.lines == 1) links[0] = 1;
                links[fine.lines - 1] = coarse.lines == 1 ? 0 : 1;
                for (int line = 0; line < coarse.lines; line += lanes) {
                    const Real down = Lanes::load_even(links + (Index{2} * line));
                    const Real up = Lanes::load_even(links + (Index{2} * line) + 1);
                    store_lines(coarse.shares + (Index{first_row + k} * coarse.stride), line,
                                coarse.lines, lower_share(down, up));
                    store_lines(row_scratch + coarse.scratch_offset, line, coarse.lines, down * up);
                }
            }
        }
    }

    static constexpr int block_index(int along, int across) {
        return along == 0 ? across : (3 * along) + across + 1;
    }

    static void fetch_matrix(const Hierarchy& h, int row, float* scratch) {
        const Index stride = h.levels[0].stride;
        for (int block = 0; block < 9; ++block) {
            const Reach reach = galerkin_stencil[block];
            const Offset to =
                h.axis == 0 ? Offset{reach.along, reach.across} : Offset{reach.across, reach.along};
            PlaneView from = block == 0 ? h.diagonal : PlaneView{};
            bool reversed = false;
            for (int k = 0; k < 6; ++k) {
                const Offset stored = stencil_offsets[k];
                if (stored.x == to.x && stored.y == to.y) from = h.couplings.at(9 * k);
                if (stored.x == -to.x && stored.y == -to.y) {
                    from = h.couplings.at(9 * k, to.x, to.y);
                    reversed = true;
                }
            }
            if (from.origin == nullptr)
                continue;  // the finest level lacks this block, which stays zero
            for (int entry = 0; entry < 9; ++entry) {
                const int source = reversed ? (3 * (entry % 3)) + (entry / 3) : entry;
                fetch(h, from.at(source), row, scratch + (((9 * block) + entry) * stride),
                      h.scratch_pitch);
            }
            for (int k = 0; k < group_size(h, row); ++k) {
                const float* free = h.free + ((row + k) * stride);
                float* planes = scratch + (Index{k} * h.scratch_pitch) + (9 * stride * block);
                for (int line = 0; line < h.levels[0].lines; line += lanes) {
                    const Real both =
                        Lanes::load(free + line) *
                        Lanes::load(free + (reach.along * stride) + reach.across + line);
                    if (!Lanes::any(both <= 0.0f)) continue;
                    for (int entry = 0; entry < 9; ++entry) {
                        float* value = planes + (entry * stride) + line;
                        Lanes::store(value, Lanes::load(value) * both);
                    }
                }
            }
        }
    }

    // The weight of coarse line J in fine line 2 J + offset, where `shares` points at J.
    template <int FineOffset>
    static Real weight(const float* shares) {
        if constexpr (FineOffset == 0) return 1.0f;
        return FineOffset > 0 ? Lanes::load(shares) : 1.0f - Lanes::load(shares - 1);
    }

    // One block of P^T A P for a pack of coarse lines: a sum over the three fine lines under each
    // end.
    template <int Block>
    static void coarsen_block(const float* fine, Index fine_stride, const LineLevel& coarse,
                              const float* shares, int line, float* out) {
        constexpr Reach reach = galerkin_stencil[Block];
        const float* far_shares = shares + (Index{reach.along} * coarse.stride) + reach.across;
        std::array<Real, 9> sum;
        unrolled<9>([&](auto entry) { sum[entry] = 0.0f; });
        unrolled<9>([&](auto term) {
            constexpr int near = (term / 3) - 1;
            constexpr int far = (term % 3) - 1;
            constexpr int across = (2 * reach.across) + far - near;
            if constexpr (across * across <= (reach.along == 0 ? 4 : 1)) {
                constexpr bool reversed = reach.along == 0 && across < 0;
                const Real both = weight<near>(shares) * weight<far>(far_shares);
                const float* block =
                    fine +
                    (9 * fine_stride * block_index(reach.along, reversed ? -across : across)) +
                    ((2 * line) + near + (reversed ? across : 0));
                unrolled<9>([&](auto entry) {
                    constexpr int source = reversed ? (3 * (entry % 3)) + (entry / 3) : entry;
                    sum[entry] =
                        sum[entry] + both * Lanes::load_even(block + (source * fine_stride));
                });
            }
        });
        unrolled<9>([&](auto entry) {
            store_lines(out + (Index{(9 * Block) + entry} * coarse.stride), line, coarse.lines,
                        sum[entry]);
        });
    }

    static void keep_line_blocks(const LineLevel& level, int rows, int row, const float* matrix) {
        constexpr std::array<int, 6> pivot_entries = {0, 4, 8, 3, 6, 7};
        for (int line = 0; line < level.lines; line += lanes) {
            float* to = Lines::factors_of(level, rows, line, row);
            unrolled<factor_planes>([&](auto plane) {
                constexpr int entry =
                    plane < 6 ? pivot_entries[plane % 6]
                              : (9 * block_index(plane < 15 ? 1 : 2, 0)) + ((plane + 3) % 9);
                Lanes::store(to + (plane * Lines::lanes),
                             Lanes::load(matrix + (Index{entry} * level.stride) + line));
            });
        }
    }

    [[gnu::flatten]] static void coarsen_rows(const Hierarchy& h, int first_row, float* scratch) {
        fetch_matrix(h, first_row, scratch);
        for (int k = 0; k < group_size(h, first_row); ++k) {
            const int row = first_row + k;
            float* row_scratch = scratch + (Index{k} * h.scratch_pitch);
            for (int depth = 0; depth < h.level_count; ++depth) {
                const LineLevel fine = h.levels[depth];
                const float* matrix = row_scratch + fine.scratch_offset;
                keep_line_blocks(fine, h.rows, row, matrix);
                if (depth + 1 == h.level_count) break;
                const LineLevel coarse = h.levels[depth + 1];
                for (int line = 0; line < coarse.lines; line += lanes) {
                    const float* shares = coarse.shares + (Index{row} * coarse.stride) + line;
                    unrolled<9>([&](auto block) {
                        coarsen_block<block>(matrix, fine.stride, coarse, shares, line,
                                             row_scratch + coarse.scratch_offset);
                    });
                }
            }
        }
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
            fetch(h, h.residual.at(component), first_row,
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
