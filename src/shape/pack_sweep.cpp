// Compiled once for each instruction set, as the function named by TATTER_SWEEP. It is flattened,
// so no wide code is left in a function that another set might share.
#include "math/pack_elementary.hpp"
#include "shape/sweep.hpp"

namespace tatter::shape {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using tatter::HWY_NAMESPACE::PackTag;

struct WideLanes {
    using Real = tatter::HWY_NAMESPACE::Pack;
    static constexpr std::size_t count = hn::MaxLanes(PackTag());

    static Real load(const float* from) { return hn::LoadU(PackTag(), from); }
    static void store(float* to, Real value) { hn::StoreU(value.raw, PackTag(), to); }
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is a macro
[[gnu::flatten]] void TATTER_SWEEP(const Sweep& job) {
    sweep<WideLanes>(job);
}

}  // namespace tatter::shape
