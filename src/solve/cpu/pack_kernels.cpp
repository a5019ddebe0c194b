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

    static Real load_even(const float* from) {
        return hn::ConcatEven(tag, load(from + count).raw, load(from).raw);
    }

    static Real take_ints(int* from) {
        const hn::RebindToSigned<PackTag> ints;
        const Real value = hn::ConvertTo(tag, hn::LoadU(ints, from));
        hn::StoreU(hn::Zero(ints), ints, from);
        return value;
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

    static void transpose(const float* from, std::ptrdiff_t from_pitch, float* to,
                          std::ptrdiff_t to_pitch, int rows, int columns) {
        const hn::FixedTag<float, 4> quad;
        const int whole_rows = rows & ~3;
        const int whole_columns = columns & ~3;
        for (int row = 0; row < whole_rows; row += 4) {
            for (int column = 0; column < whole_columns; column += 4) {
                const auto in = [&](int k) {
                    return hn::LoadU(quad, from + ((row + k) * from_pitch) + column);
                };
                const auto out = [&](int k, auto value) {
                    hn::StoreU(value, quad, to + ((column + k) * to_pitch) + row);
                };
                const auto low_even = hn::InterleaveLower(quad, in(0), in(2));
                const auto low_odd = hn::InterleaveLower(quad, in(1), in(3));
                const auto high_even = hn::InterleaveUpper(quad, in(0), in(2));
                const auto high_odd = hn::InterleaveUpper(quad, in(1), in(3));
                out(0, hn::InterleaveLower(quad, low_even, low_odd));
                out(1, hn::InterleaveUpper(quad, low_even, low_odd));
                out(2, hn::InterleaveLower(quad, high_even, high_odd));
                out(3, hn::InterleaveUpper(quad, high_even, high_odd));
            }
        }
        ScalarLanes::transpose(from + (whole_rows * from_pitch), from_pitch, to + whole_rows,
                               to_pitch, rows - whole_rows, columns);
        ScalarLanes::transpose(from + whole_columns, from_pitch, to + (whole_columns * to_pitch),
                               to_pitch, whole_rows, columns - whole_columns);
    }
};

}  // namespace

extern const KernelSet TATTER_KERNEL_SET;
constexpr KernelSet TATTER_KERNEL_SET = make_kernel_set<PackLanes>();

}  // namespace tatter::solve
