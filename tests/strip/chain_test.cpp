// The chain alone, against problems of elastic strips whose answers are known.
#include "strip/chain.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace tatter::strip {
namespace {

constexpr double g = 9.81;
constexpr double density = 0.08;
constexpr double step = 1.0 / 240;

ChainLaw law_for(double length, int segments, double bending, double drag) {
    return {.spacing = length / segments,
            .density = density,
            .bending = bending,
            .drag_across = drag,
            .drag_along = drag,
            .thickness = 1e-3,
            .friction = 0.5,
            .floor_friction = 0.5,
            .step = step};
}

// Level, with its last node at the origin.
Chain level_chain(const ChainLaw& law, int segments) {
    Chain chain(law);
    for (int i = 0; i <= segments; ++i) chain.extend({(i - segments) * law.spacing, 0});
    return chain;
}

void run(Chain& chain, double seconds, const Surroundings& around, Anchor* anchor = nullptr,
         std::span<Tether> tethers = {}) {
    for (long k = std::lround(seconds / step); k > 0; --k)
        chain.step(step, around, anchor, tethers);
}

TEST(Chain, SagsAsAHeavyCantileverAtAnySpacing) {
    // Drop over reach, from a'' = -Gamma (1 - s) cos a.
    constexpr double length = 0.2;
    for (const auto [gamma, slope] : {Vec2{1, 0.1245618}, {10, 1.066802}, {100, 5.888105}}) {
        for (const int segments : {32, 64}) {
            const double bending = density * g * std::pow(length, 3) / gamma;
            Chain chain = level_chain(law_for(length, segments, bending, 15), segments);
            Anchor clamp = {.heading = {1, 0}};
            run(chain, 2, {.gravity = {0, -g}}, &clamp);
            const Vec2 tip = chain.nodes()[0].at;
            EXPECT_NEAR(tip.y / tip.x, slope, 0.01 * slope) << gamma << ", " << segments;
        }
    }
}

TEST(Chain, HangsInACatenary) {
    for (const int segments : {32, 64}) {
        Chain chain(law_for(1, segments, 0, 6));
        for (int i = 0; i <= segments; ++i) {
            const double s = static_cast<double>(i) / segments;
            chain.extend({0.8 * s, -0.6 * min(s, 1 - s)});
        }
        std::array<Tether, 2> ends = {
            {{{0, 0}, {0, 0}, 1e6, 1e9}, {{segments - 1, 1}, {0.8, 0}, 1e6, 1e9}}};
        run(chain, 4, {.gravity = {0, -g}}, nullptr, ends);
        const Node& middle = chain.nodes()[segments / 2];
        EXPECT_NEAR(-middle.at.y, 0.265438, 0.005 * 0.265438);
        const double pull = density * g * 0.338202;
        EXPECT_NEAR(middle.tension, pull, 0.02 * pull);
    }
}

TEST(Chain, RingsAtItsNaturalFrequencyAndKeepsRinging) {
    constexpr int segments = 32;
    Chain chain = level_chain(law_for(0.2, segments, 4e-4, 0), segments);
    Anchor clamp = {.heading = {1, 0}};
    // The first mode of a cantilever, as a velocity.
    for (Node& node : chain.nodes()) {
        const double x = -1.875104 * node.at.x / 0.2;
        node.velocity.y =
            0.003 * (std::cosh(x) - std::cos(x) - 0.734096 * (std::sinh(x) - std::sin(x)));
    }
    std::vector<double> rises;
    std::vector<double> peaks = {0};
    for (int k = 0; rises.size() < 4 && k < 2000; ++k) {
        const double before = chain.nodes()[0].at.y;
        chain.step(step, {}, &clamp, {});
        const double now = chain.nodes()[0].at.y;
        peaks.back() = max(peaks.back(), now);
        if (before < 0 && now >= 0) {
            rises.push_back((k + before / (before - now)) * step);
            peaks.push_back(0);
        }
    }
    ASSERT_EQ(rises.size(), 4);
    EXPECT_NEAR(3 / (rises[3] - rises[0]), 0.98923, 0.01);
    EXPECT_GT(peaks[3] / peaks[0], 0.99);
}

TEST(Chain, FallsAtGravityOrAtItsTerminalSpeed) {
    Chain free = level_chain(law_for(0.2, 16, 4e-4, 0), 16);
    run(free, 1, {.gravity = {0, -g}});
    EXPECT_NEAR(free.nodes()[0].at.y, -g / 2, 1e-3);

    // Drag is broadside.
    ChainLaw law = law_for(0.2, 16, 4e-4, 10);
    law.drag_along = 0;
    Chain blown = level_chain(law, 16);
    run(blown, 1, {.gravity = {-g, -g}});
    EXPECT_NEAR(blown.nodes()[0].velocity.y, -g / 10, 1e-3);
    EXPECT_NEAR(blown.nodes()[0].velocity.x, -g, 1e-3);
}

// Two short pieces, one on the other, on a slope. Returns how far the upper one goes in a time,
// after it has had half a second to bed in.
double slide(double floor_friction, double paper_friction, double degrees, double seconds) {
    ChainLaw law = law_for(0.16, 16, 4e-4, 0);
    law.floor_friction = floor_friction;
    law.friction = paper_friction;
    Chain chain(law);
    for (int i = 0; i <= 4; ++i) chain.extend({i * law.spacing + 0.003, law.thickness});
    for (int i = 0; i <= 100; ++i) chain.extend({(i - 2) * law.spacing, 0}).piece = 1;
    chain.nodes()[4].joined = false;
    const double angle = degrees * std::numbers::pi / 180;
    const Surroundings slope = {.gravity = {g * std::sin(angle), -g * std::cos(angle)}, .floor = 0};
    run(chain, 0.5, {.gravity = {0, -g}, .floor = 0});
    const double start = chain.nodes()[2].at.x;
    run(chain, seconds, slope);
    return chain.nodes()[2].at.x - start;
}

TEST(Chain, HoldsOnASlopeUntilFrictionIsOvercome) {
    // With friction 0.5 the threshold is 26.6 degrees; at 30 the acceleration is 0.65715 m/s^2.
    EXPECT_LT(abs(slide(0.5, 0.5, 25, 10)), 1e-4);
    const auto acceleration = [](double floor, double paper) {
        const auto gone = [&](double seconds) { return slide(floor, paper, 30, seconds); };
        return (gone(1.5) - 2 * gone(1.25) + gone(1)) / square(0.25);
    };
    EXPECT_NEAR(acceleration(0.5, 2), 0.65715, 0.02 * 0.65715);
    // Paper on paper slides 2.6% slow, as if its friction were 0.502.
    EXPECT_NEAR(acceleration(2, 0.5), 0.65715, 0.03 * 0.65715);
}

TEST(Chain, CannotBeShotThroughItself) {
    const ChainLaw law = law_for(0.16, 16, 4e-4, 0);
    Chain chain(law);
    for (int i = 0; i <= 4; ++i) chain.extend({0.004, 0.02 + i * law.spacing}).velocity = {0, -30};
    for (int i = 0; i <= 40; ++i) chain.extend({(i - 20) * law.spacing, 0}).piece = 1;
    chain.nodes()[4].joined = false;
    for (int k = 0; k < 3; ++k) {
        chain.step(step, {.floor = 0}, nullptr, {});
        for (int i = 0; i <= 4; ++i) EXPECT_GT(chain.nodes()[i].at.y, 0.6 * law.thickness);
    }
}

}  // namespace
}  // namespace tatter::strip
