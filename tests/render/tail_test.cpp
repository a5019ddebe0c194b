// Loose ends, against the closed forms for a hanging chain and a cantilever.
#include <gtest/gtest.h>

#include <numbers>

#include "render/sheets.hpp"
#include "sheet/fray/threads.hpp"

namespace tatter::fray {
namespace {

constexpr float g = 9.81f;
constexpr Vec3f down = {0, -g, 0};
const TailRoot level_root = {{}, Mat3f::diagonal(1)};

TailSpec straight(float length, int links, float stiffness, float drag) {
    TailSpec spec = {length, links, stiffness, drag, {}};
    spec.rest.fill({1, 0, 0});
    return spec;
}

Vec3f tip_of(const Tail& tail) {
    Vec3f tip;
    for (int i = 0; i < tail.spec().links; ++i)
        tip += tail.directions()[i] * (tail.spec().length / static_cast<float>(tail.spec().links));
    return tip;
}

// From the times at which the tip's `axis` passes through zero.
double period_of(Tail tail, const Vec3f& gravity, int axis) {
    std::vector<double> times;
    for (int step = 0; times.size() < 13 && step < 5000; ++step) {
        const float before = tip_of(tail)[axis];
        tail.step({{0, 0, static_cast<float>(step % 2) * 1e-12f}, level_root.axes}, gravity);
        const float after = tip_of(tail)[axis];
        if ((before < 0) != (after < 0))
            times.push_back((static_cast<double>(step) + (before / (before - after))) / Tail::rate);
    }
    return times.size() < 13 ? 0 : (times.back() - times.front()) / 6;
}

TEST(Tail, SwingsWithThePeriodOfARodAndOfAChain) {
    constexpr float length = 0.1f;
    Directions aside;
    aside.fill(normalized(Vec3f{0.05f, -1, 0}));
    const double rod = 2 * std::numbers::pi * std::sqrt(2 * length / (3 * g));
    EXPECT_NEAR(period_of(Tail(straight(length, 1, 0, 0), aside, level_root), down, 0), rod,
                0.01 * rod);
    // Bernoulli's chain: 2.4048 is the first zero of the Bessel function J0.
    const double chain = 4 * std::numbers::pi / 2.4048 * std::sqrt(length / g);
    EXPECT_NEAR(period_of(Tail(straight(length, most_links, 0, 0), aside, level_root), down, 0),
                chain, 0.012 * chain);
}

// Euler and Bernoulli: a tip droops by g L^4 / 8 k, and rings at 3.516 sqrt(k) / L^2.
TEST(Tail, DroopsAndRingsLikeACantilever) {
    constexpr float length = 0.04f;
    constexpr float stiffness = 3e-5f;
    Tail tail(straight(length, most_links, stiffness, 0), {}, level_root);
    tail.settle(level_root, down * 0.01f);
    const double droop = 0.01 * g * std::pow(length, 4) / (8 * stiffness);
    EXPECT_NEAR(-tip_of(tail).y, droop, 0.02 * droop);
    const double period = 2 * std::numbers::pi * square(length) / (3.516 * std::sqrt(stiffness));
    EXPECT_NEAR(period_of(Tail(tail.spec(), tail.directions(), level_root), {}, 1), period,
                0.02 * period);
}

TEST(Tail, FallsToRestWhereItWouldHaveSettled) {
    const TailSpec spec = straight(0.05f, most_links, 2.5e-5f, 9);
    Tail falling(spec, spec.rest, level_root);
    int steps = 0;
    for (; !falling.resting() && steps < 1000; ++steps) falling.step(level_root, down);
    EXPECT_GT(steps, 0.5 * Tail::rate);
    EXPECT_LT(steps, 3 * Tail::rate);
    Tail settled = falling;
    settled.settle(level_root, down);
    EXPECT_LT(length(tip_of(falling) - tip_of(settled)), 3e-5f);
    EXPECT_LT(tip_of(settled).y, -0.035f);
}

// By the equivalence principle. What is left rings from the first step, which has no history.
TEST(Tail, DoesNotDroopFromARootInFreeFall) {
    const TailSpec spec = straight(0.03f, 6, 2.5e-5f, 0);
    Tail tail(spec, spec.rest, level_root);
    Tail held = tail;
    held.settle(level_root, down);
    for (int step = 1; step <= 30; ++step) {
        const auto time = static_cast<float>(step / Tail::rate);
        tail.step({down * (time * time / 2), level_root.axes}, down);
        ASSERT_LT(abs(tip_of(tail).y), 0.15f * abs(tip_of(held).y));
    }
}

// Picks 2 cm long stick out into a hole, in a sheet that is jerked sideways for half a second.
class HangingPicks {
public:
    HangingPicks() {
        sheet_.gravity = down;
        change_crossings(sheet_, {-0.02f, 0, 0.03f, 0.002f}, [](Crossing& one) { one.warp = 0; });
        cut_hole(sheet_, {0, 0, 0.03f, 0.002f});
        const Mesh mesh = build_mesh(sheet_);
        Interlacing interlacing(sheet_);
        interlacing.update(sheet_, mesh);
        threads.reroute(sheet_, mesh, interlacing);
    }

    Vec3f tip_at(double time) {
        Surface moved = sheet_;
        shift(moved, {0, 0, 0.2f * static_cast<float>(min(time, 0.5))});
        threads.place(moved, build_mesh(moved), time);
        return threads.knots(threads.courses().front()).back().position;
    }

    Vec3f play(double seconds, int fps) {
        Vec3f tip;
        for (int frame = 0; frame <= std::lround(seconds * fps); ++frame)
            tip = tip_at(static_cast<double>(frame) / fps);
        return tip;
    }

    Threads threads;

private:
    Surface sheet_ = flat_sheet(20);
};

TEST(Tails, HangSettledInASinglePictureAndSwingInAClipAtAnyFrameRate) {
    HangingPicks single;
    const Vec3f settled = single.tip_at(0.6);
    EXPECT_TRUE(single.threads.resting());

    HangingPicks clip;
    const Vec3f swinging = clip.play(0.6, 60);
    EXPECT_FALSE(clip.threads.resting());
    EXPECT_GT(length(swinging - settled), 1e-3f);
    for (const int fps : {10, 30, 50, 240})
        EXPECT_LT(length(HangingPicks().play(0.6, fps) - swinging), 2e-5f) << fps;

    EXPECT_LT(length(clip.play(4, 30) - settled), 3e-5f);
    EXPECT_TRUE(clip.threads.resting());
}

}  // namespace
}  // namespace tatter::fray
