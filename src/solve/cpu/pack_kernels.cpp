// Compiled once for each instruction set, as the kernel set named by TATTER_KERNEL_SET. Every entry
// point is flattened, so no wide code is left in a function that another set might share.
#include "math/pack_elementary.hpp"
#include "solve/cpu/make_kernel_set.hpp"
#include "solve/cpu/scalar_lanes.hpp"

namespace tatter::solve {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using tatter::HWY_NAMESPACE::PackTag;

struct PackLanes {
    using Real = tatter::HWY_NAMESPACE::Pack;
    using Mask = tatter::HWY_NAMESPACE::PackMask;
    static constexpr PackTag tag = {};
    static constexpr int count = static_cast<int>(hn::MaxLanes(tag));

    static Mask first(int lanes) { return {hn::FirstN(tag, clamp(lanes, 0, count))}; }
    static bool any(Mask mask) { return !hn::AllFalse(tag, mask.raw); }
    static float sum(Real value) { return hn::GetLane(hn::SumOfLanes(tag, value.raw)); }
    static Real load(const float* from) { return hn::LoadU(tag, from); }
    static void store(float* to, Real value) { hn::StoreU(value.raw, tag, to); }
    [[gnu::always_inline]] static void prefetch(const void* soon) {
        __builtin_prefetch(soon, 0, 2);
    }

    static Real load_even(const float* from) {
        return hn::ConcatEven(tag, load(from + count).raw, load(from).raw);
    }

    static Real least_of_pairs(Real low, Real high) {
        return hn::Min(hn::ConcatEven(tag, high.raw, low.raw),
                       hn::ConcatOdd(tag, high.raw, low.raw));
    }

    static Real take_ints(int* from) {
        const hn::RebindToSigned<PackTag> ints;
        const auto value = hn::LoadU(ints, from);
        // Most are zero already, and a store would have their cache lines written back.
        if (!hn::AllTrue(ints, hn::Eq(value, hn::Zero(ints))))
            hn::StoreU(hn::Zero(ints), ints, from);
        return hn::ConvertTo(tag, value);
    }

    static void add_interleaved(float* to, Real even, Real odd) {
#if HWY_MAJOR == 1 && HWY_MINOR == 0  // as in Debian 12
        const Real before[] = {load(to), load(to + count)};
        hn::StoreInterleaved2(even.raw, odd.raw, tag, to);
        store(to, load(to) + before[0]);
        store(to + count, load(to + count) + before[1]);
#else
        store(to, load(to) + hn::InterleaveWholeLower(tag, even.raw, odd.raw));
        store(to + count, load(to + count) + hn::InterleaveWholeUpper(tag, even.raw, odd.raw));
#endif
    }

    // A vector whose quads lie `pitch` apart in memory.
    template <class Tag>
    static hn::Vec<Tag> load_quads(Tag wide, const float* from, std::ptrdiff_t pitch) {
        constexpr std::ptrdiff_t quads = hn::MaxLanes(Tag()) / 4;
        if constexpr (quads == 1) {
            return hn::LoadU(wide, from);
        } else {
            const hn::Half<Tag> half;
            return hn::Combine(wide, load_quads(half, from + (quads / 2 * pitch), pitch),
                               load_quads(half, from, pitch));
        }
    }

    // Four columns of as many rows as a vector has lanes. Each quad is shuffled by itself.
    template <class Tag>
    static void transpose_strip(Tag wide, const float* from, std::ptrdiff_t from_pitch, float* to,
                                std::ptrdiff_t to_pitch) {
        const auto in = [&](int k) {
            return load_quads(wide, from + (k * from_pitch), 4 * from_pitch);
        };
        const auto low_even = hn::InterleaveLower(wide, in(0), in(2));
        const auto low_odd = hn::InterleaveLower(wide, in(1), in(3));
        const auto high_even = hn::InterleaveUpper(wide, in(0), in(2));
        const auto high_odd = hn::InterleaveUpper(wide, in(1), in(3));
        hn::StoreU(hn::InterleaveLower(wide, low_even, low_odd), wide, to);
        hn::StoreU(hn::InterleaveUpper(wide, low_even, low_odd), wide, to + to_pitch);
        hn::StoreU(hn::InterleaveLower(wide, high_even, high_odd), wide, to + (2 * to_pitch));
        hn::StoreU(hn::InterleaveUpper(wide, high_even, high_odd), wide, to + (3 * to_pitch));
    }

    // The last strip each way overlaps the one before, where the size leaves a remainder.
    static void transpose(const float* from, std::ptrdiff_t from_pitch, float* to,
                          std::ptrdiff_t to_pitch, int rows, int columns) {
        const auto in_strips = [&](auto wide) {
            constexpr int height = hn::MaxLanes(decltype(wide)());
            for (int next_row = 0; next_row < rows; next_row += height) {
                const int row = min(next_row, rows - height);
                for (int next_column = 0; next_column < columns; next_column += 4) {
                    const int column = min(next_column, columns - 4);
                    transpose_strip(wide, from + (row * from_pitch) + column, from_pitch,
                                    to + (column * to_pitch) + row, to_pitch);
                }
            }
        };
        if (rows < 4 || columns < 4) {
            ScalarLanes::transpose(from, from_pitch, to, to_pitch, rows, columns);
        } else if (rows < count) {
            in_strips(hn::FixedTag<float, 4>());
        } else {
            in_strips(tag);
        }
    }
};

}  // namespace

extern const KernelSet TATTER_KERNEL_SET;
constexpr KernelSet TATTER_KERNEL_SET = make_kernel_set<PackLanes>();

}  // namespace tatter::solve
