// Builds the matrix of every line on every level, from the sheet's. Blocks that reach equally far
// along the lines make a band, which is coarsened by itself and so stays in the cache.
#pragma once

#include "solve/cpu/transfer_kernels.hpp"

namespace tatter::solve {

template <class Lanes>
struct GalerkinKernels {
    using Real = typename Lanes::Real;
    using Lines = LineKernels<Lanes>;
    using Transfer = TransferKernels<Lanes>;
    using Index = std::ptrdiff_t;
    static constexpr int lanes = Lanes::count;

    // Finds which nodes are free, and the interpolation's shares on every level.
    [[gnu::flatten]] static void weigh_rows(const Hierarchy& h, int first_row, float* scratch) {
        const Index finest = h.levels[0].stride;
        const int count = min(rows_per_task, h.rows - first_row);
        Transfer::fetch(h, h.free_field, first_row, count, h.free + (first_row * finest), finest);
        Transfer::fetch(h, h.links.at(1 - h.axis), first_row, count, scratch, band_planes * finest);
        for (int k = 0; k < count; ++k) {
            float* links = scratch + (k * finest * band_planes);
            for (int depth = 1; depth < h.level_count; ++depth) {
                const LineLevel& fine = h.levels[depth - 1];
                const LineLevel& coarse = h.levels[depth];
                if (coarse.lines == 1) links[0] = 1;
                links[fine.lines - 1] = coarse.lines == 1 ? 0 : 1;
                for (int line = 0; line < coarse.lines; line += lanes) {
                    const Real down = Lanes::load_even(links + (Index{2} * line));
                    const Real up = Lanes::load_even(links + (Index{2} * line) + 1);
                    Transfer::store_lines(coarse.shares + (Index{first_row + k} * coarse.stride),
                                          line, coarse.lines, lower_share(down, up));
                    Transfer::store_lines(scratch + coarse.scratch_offset, line, coarse.lines,
                                          down * up);
                }
                links = scratch + coarse.scratch_offset;
            }
        }
    }

    // How far across the lines a band's block reaches. Band 0 is symmetric, and keeps one side.
    static constexpr int across_of(int along, int block) { return along == 0 ? block : block - 1; }
    static constexpr int transposed_entry(int entry) { return (3 * (entry % 3)) + (entry / 3); }

    // The sheet has no blocks that reach 2 along and 1 across. They are not fetched, nor read.
    static void fetch_band(const Hierarchy& h, int along, int row, int count, float* scratch) {
        const Index stride = h.levels[0].stride;
        const int lines = h.levels[0].lines;
        for (int block = 0; block < 3; ++block) {
            const int across = across_of(along, block);
            const Offset to = h.axis == 0 ? Offset{along, across} : Offset{across, along};
            PlaneView from = along == 0 && across == 0 ? h.diagonal : PlaneView{};
            bool reversed = false;
            for (int k = 0; k < 6; ++k) {
                const Offset stored = stencil_offsets[k];
                if (stored.x == to.x && stored.y == to.y) from = h.couplings.at(9 * k);
                if (stored.x == -to.x && stored.y == -to.y) {
                    from = h.couplings.at(9 * k, to.x, to.y);
                    reversed = true;
                }
            }
            if (from.origin == nullptr) continue;
            float* const first = scratch + (9 * stride * block);
            const auto plane = [&](int entry) {
                return from.at(reversed ? transposed_entry(entry) : entry);
            };
            for (int entry = 0; entry < 9; ++entry) {
                if (h.axis == 1) Transfer::prefetch(h, plane(entry), row + 1);
                if (h.axis == 0 && entry < 8) Transfer::prefetch(h, plane(entry + 1), row);
                Transfer::fetch(h, plane(entry), row, count, first + (entry * stride),
                                band_planes * stride);
            }
            for (int k = 0; k < count; ++k) {
                const float* const free = h.free + ((row + k) * stride);
                float* const planes = first + (k * stride * band_planes);
                for (int line = 0; line < lines; line += lanes) {
                    const auto fixed = Lanes::load(free + line) *
                                           Lanes::load(free + (along * stride) + across + line) <=
                                       0.0f;
                    if (!Lanes::any(fixed)) continue;
                    for (int entry = 0; entry < 9; ++entry) {
                        float* const value = planes + (entry * stride) + line;
                        Lanes::store(value, select(fixed, Real(0.0f), Lanes::load(value)));
                    }
                }
            }
        }
    }

    // A band of a fine level, as a pack of coarse lines J sees it, and the band that they make.
    struct Coarsening {
        const float* fine;  // at line 2 J
        Index fine_stride;
        float* coarse;  // at line J
        Index coarse_stride;
        typename Lanes::Mask exists;

        // Of fine line 2 J + `line`.
        Real get(int block, int entry, int line) const {
            return Lanes::load_even(fine + (((9 * block) + entry) * fine_stride) + line);
        }
        void put(int block, int entry, const Real& value) const {
            Lanes::store(coarse + (((9 * block) + entry) * coarse_stride),
                         select(exists, value, Real(0.0f)));
        }
    };

    // Band 0 of P^T A P. `shares` points at J.
    static void coarsen_within_row(const Coarsening& c, const float* shares) {
        const Real below = Transfer::template weight<-1>(shares);
        const Real above = Transfer::template weight<1>(shares);
        const Real rest = 1.0f - above;                              // of line 2 J + 1, for J + 1
        const Real next = Transfer::template weight<1>(shares + 1);  // of line 2 J + 3, for J + 1
        // Stores the blocks to J + 1 and J + 2, and returns that to J, less its transpose.
        const auto reach = [&](int entry, const Real& own_above) {
            const Real one = c.get(1, entry, 0);
            const Real two_below = c.get(2, entry, -1);
            const Real two_above = above * c.get(2, entry, 1);
            c.put(1, entry,
                  c.get(2, entry, 0) + above * c.get(1, entry, 1) + next * two_above +
                      rest * (one + above * own_above + below * two_below));
            c.put(2, entry, (1.0f - next) * two_above);
            return above * one + below * (c.get(1, entry, -1) + above * two_below);
        };
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j <= i; ++j) {
                const int entry = (3 * i) + j;
                const Real own_above = c.get(0, entry, 1);
                const Real one_way = reach(entry, own_above);
                const Real other_way = i == j ? one_way : reach((3 * j) + i, own_above);
                c.put(0, entry,
                      c.get(0, entry, 0) + above * above * own_above +
                          below * below * c.get(0, entry, -1) + one_way + other_way);
            }
        }
    }

    // Band 1 or 2 of P^T A P, between a row and one with `far_shares`.
    template <bool HasSides>
    static void coarsen_between_rows(const Coarsening& c, const float* shares,
                                     const float* far_shares) {
        const Real below = Transfer::template weight<-1>(shares);
        const Real above = Transfer::template weight<1>(shares);
        const Real far_below = Transfer::template weight<-1>(far_shares);
        const Real far_above = Transfer::template weight<1>(far_shares);
        for (int entry = 0; entry < 9; ++entry) {
            // From J to the far row's lines 2 J - 1, 2 J and 2 J + 1.
            Real lower = below * c.get(1, entry, -1);
            Real middle = c.get(1, entry, 0);
            Real upper = above * c.get(1, entry, 1);
            if constexpr (HasSides) {
                lower = lower + c.get(0, entry, 0);
                middle = middle + below * c.get(2, entry, -1) + above * c.get(0, entry, 1);
                upper = upper + c.get(2, entry, 0);
            }
            const Real down = (1.0f - far_below) * lower;
            const Real up = (1.0f - far_above) * upper;
            c.put(0, entry, HasSides ? down + below * c.get(0, entry, -1) : down);
            c.put(1, entry, middle + far_below * lower + far_above * upper);
            c.put(2, entry, HasSides ? up + above * c.get(2, entry, 1) : up);
        }
    }

    // Hands the block that stays within each line to the line's factors.
    static void keep_line_blocks(const LineLevel& level, int along, int rows, int row,
                                 const float* band) {
        constexpr std::array<int, 6> pivot_entries = {0, 4, 8, 3, 6, 7};
        for (int line = 0; line < level.lines; line += lanes) {
            float* const to = Lines::factors_of(level, rows, line, row);
            const auto copy = [&](int plane, int entry) {
                Lanes::prefetch(to + ((plane + factor_planes) * Lines::lanes));
                Lanes::store(to + (plane * Lines::lanes),
                             Lanes::load(band + (Index{entry} * level.stride) + line));
            };
            if (along == 0) {
                unrolled<6>([&](auto plane) { copy(plane, pivot_entries[plane]); });
            } else {
                const int first = along == 1 ? Lines::next_block : Lines::second_block;
                unrolled<9>([&](auto entry) { copy(first + entry, 9 + entry); });
            }
        }
    }

    static void coarsen_band(const Hierarchy& h, int along, int row, const float* band,
                             float* scratch) {
        for (int depth = 0; depth < h.level_count; ++depth) {
            const LineLevel fine = h.levels[depth];
            if (fine.is_solved()) keep_line_blocks(fine, along, h.rows, row, band);
            if (depth + 1 == h.level_count) break;
            const LineLevel coarse = h.levels[depth + 1];
            float* const made = scratch + coarse.scratch_offset;
            for (int line = 0; line < coarse.lines; line += lanes) {
                const Coarsening c = {band + (Index{2} * line), fine.stride, made + line,
                                      coarse.stride, Lanes::first(coarse.lines - line)};
                const float* const shares = coarse.shares + (Index{row} * coarse.stride) + line;
                const float* const far_shares = shares + (Index{along} * coarse.stride);
                if (along == 0) {
                    coarsen_within_row(c, shares);
                } else if (along == 2 && depth == 0) {
                    coarsen_between_rows<false>(c, shares, far_shares);
                } else {
                    coarsen_between_rows<true>(c, shares, far_shares);
                }
            }
            band = made;
        }
    }

    // Rows that are the sheet's columns are fetched together, since they share its cache lines.
    [[gnu::flatten]] static void coarsen_rows(const Hierarchy& h, int first_row, float* scratch) {
        const int end = min(first_row + rows_per_task, h.rows);
        const int together = h.axis == 0 ? end - first_row : 1;
        const Index pitch = Index{band_planes} * h.levels[0].stride;
        for (int row = first_row; row < end; row += together) {
            for (int along = 0; along < 3; ++along) {
                fetch_band(h, along, row, together, scratch);
                for (int k = 0; k < together; ++k)
                    coarsen_band(h, along, row + k, scratch + (k * pitch), scratch);
            }
        }
    }
};

}  // namespace tatter::solve
