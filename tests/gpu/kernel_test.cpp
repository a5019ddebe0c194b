// What kernels/context.hpp promises, as the device keeps it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "gpu/kernel_rig.hpp"

namespace tatter::solve {
namespace {

using testing::ElementsAre;
using traced::Int;
using Items = TracingItemContext;
using Nodes = TracingGridContext;

Field make_field(KernelRig& rig, const Grid& grid, int planes) {
    return {rig.allocate<FloatArray>(Element::real, Field::size_for(grid, planes)), planes,
            grid.stride()};
}

TEST(GpuKernel, LiteralsKeepEveryBit) {
    using Limits = std::numeric_limits<float>;
    const std::vector<float> values = {0.1f,   1.0f / 3, -16777216.0f,  3e9f,         1e-36f,
                                       -1e30f, 1e20f,    Limits::min(), Limits::max()};
    KernelRig rig;
    const auto out = rig.allocate<FloatArray>(Element::real, static_cast<int>(values.size()));
    const auto kernel = [&](Items& c) {
        for (int k = 0; k < out.size; ++k) {
            c.put(out, k, values[k]);
        }
    };
    rig.run({rig.over_items(kernel, 1)});
    EXPECT_EQ(rig.read<float>(out), values);
}

TEST(GpuKernel, ANegatedComparisonCatchesWhatIsNotANumber) {
    KernelRig rig;
    const FloatArray values = rig.floats({1, std::numeric_limits<float>::quiet_NaN()});
    const auto check = [&](int index) {
        return rig.over_items([&](Items& c) { c.raise({index}, !(c.get(values, index) < 2.0f)); },
                              1);
    };
    EXPECT_THAT(rig.run({check(0), check(1)}), ElementsAre(0, 1, 0, 0));
}

TEST(GpuKernel, LoopsSeeTheirOwnWrites) {
    KernelRig rig;
    const auto out = rig.allocate<IntArray>(Element::integer, 4);
    const auto collatz = [&](Items& c) {
        auto number = Items::variable(c.item() + 25);
        c.put(out, c.item(), c.get(out, c.item()) + 1000);
        Items::repeat_while([&] { return number.get() != 1; },
                            [&] {
                                const Int now = number.get();
                                number.set(now >> 1);
                                Items::when(now % 2 == 1, [&] { number.set(3 * now + 1); });
                                c.put(out, c.item(), c.get(out, c.item()) + 1);
                            });
    };
    rig.run({rig.over_items(collatz, 4)});
    EXPECT_THAT(rig.read<int>(out), ElementsAre(1023, 1010, 1111, 1018));
}

TEST(GpuKernel, ACountedPassVisitsEachListedItemOnce) {
    constexpr int entries = 3001;
    constexpr int capacity = 10000;
    KernelRig rig;
    const auto visits = rig.allocate<TallyArray>(Element::tally, capacity);
    const auto visit = [&](Items& c) { c.accumulate(visits, c.item(), 1); };
    rig.run({rig.over_items([](Items& c) { c.increment({0}, 1); }, entries),
             rig.over_items(visit, capacity, {0}, 2), rig.over_items(visit, 10, {0}, 2),
             rig.over_items(visit, capacity, {1}, 2)});
    std::vector<int> expected(capacity);
    std::fill_n(expected.begin(), 2 * entries, 1);
    std::fill_n(expected.begin(), 10, 2);
    EXPECT_EQ(rig.read<int>(visits), expected);
}

TEST(GpuKernel, ATallyIsTakenOnce) {
    const Grid grid = {2, 2};
    KernelRig rig(grid);
    const TallyField tally = {rig.allocate<TallyArray>(Element::tally, Field::size_for(grid, 1)), 1,
                              grid.stride()};
    const Field taken = make_field(rig, grid, 2);
    const auto scatter = [&](Items& c) {
        c.lower(tally.array, tally.index(0, 1, 0), -c.item());
        c.accumulate(tally.array, tally.index(0, 0, 1), c.item());
    };
    const auto take = [&](int plane) {
        return rig.over_grid([&](Nodes& c) { c.store(taken, plane, c.take(tally, 0)); });
    };
    rig.run({rig.over_items(scatter, 1000), take(0), take(1)});
    std::vector<float> expected(taken.array.size);
    expected[taken.index(0, 1, 0)] = -999;
    expected[taken.index(0, 0, 1)] = 499500;
    EXPECT_EQ(rig.read<float>(taken.array), expected);
}

TEST(GpuKernel, PassesShareAPipelineAndObeyTheirGates) {
    KernelRig rig;
    const auto add = [&](int counter, int gate, bool inverted) {
        Dispatch dispatch = rig.over_items([&](Items& c) { c.increment({counter}, 1); }, 5);
        dispatch.arguments.gate = gate;
        dispatch.arguments.inverted = inverted ? 1 : 0;
        return dispatch;
    };
    const std::vector<Dispatch> passes = {add(0, 1, false), add(1, 0, true), add(2, 1, true),
                                          add(3, 1, false)};
    EXPECT_EQ(passes.front().pipeline, passes.back().pipeline);
    EXPECT_THAT(rig.run(passes), ElementsAre(0, 5, 0, 5));
}

TEST(GpuKernel, TotalsCoverTheGridAndItsHaloIsZero) {
    const Grid grid = {171, 103};  // more workgroups than one has lanes
    KernelRig rig(grid);
    const Field ones = make_field(rig, grid, 2);
    const auto out = rig.allocate<FloatArray>(Element::real, 5);
    const auto fill = [&](Nodes& c) {
        c.store(ones, 0, 1.0f);
        c.store(ones, 1, c.load(ones, 0) + 1.0f);
    };
    const auto sum = [&](Nodes& c) {
        c.add({0}, c.load(ones, 0));
        c.add({1}, c.load(ones, 0, 2, 0));
        c.add({2}, c.load(ones, 1, -1, -2));
        c.add({3}, c.load(ones, 0, 0, 1));
        c.add({4}, c.load(ones, 1));
    };
    const auto report = [&](Items& c) {
        for (int k = 0; k < out.size; ++k) {
            c.put(out, k, c.total({k}));
        }
    };
    rig.run({rig.over_grid(fill), rig.over_grid(sum), rig.over_items(report, 1)});
    EXPECT_THAT(rig.read<float>(out),
                ElementsAre(171 * 103, 169 * 103, 2 * 170 * 101, 171 * 102, 2 * 171 * 103));
}

TEST(GpuKernel, ArraysKeepTheirValuesAsPagesGrowAndMultiply) {
    KernelRig rig({2, 2}, 1024);
    std::vector<FloatArray> arrays;
    for (int k = 1; k <= 5; ++k) {
        arrays.push_back(rig.floats(std::vector<float>(100, static_cast<float>(k))));
    }
    const auto kernel = [&](Items& c) {
        c.put(arrays[1], c.item(),
              c.get(arrays[0], c.item()) + c.get(arrays[2], c.item()) * c.get(arrays[4], c.item()));
    };
    rig.run({rig.over_items(kernel, 100)});
    EXPECT_EQ(rig.read<float>(arrays[1]), std::vector<float>(100, 16));
    EXPECT_THROW(rig.allocate<FloatArray>(Element::real, 257), gpu::Error);
}

}  // namespace
}  // namespace tatter::solve
