// The pile, judged by geometry that shares nothing with the contact code.
#include <gtest/gtest.h>

#include <algorithm>
#include <complex>

#include "strip/rolls.hpp"
#include "support/dice.hpp"

namespace tatter::test {
namespace {

using Point = std::complex<double>;  // depth and height, in units from the roll's axis

struct Segment {
    Point from;
    Point to;
    int index;

    // Turned and scaled so that the segment runs from 0 to 1.
    Point local(Point p) const { return (p - from) / (to - from); }
    double distance(Point p) const {
        const Point q = local(p);
        return std::sqrt(std::norm(q - std::clamp(q.real(), 0.0, 1.0)) * std::norm(to - from));
    }
    bool parts(const Segment& other) const {
        return local(other.from).imag() * local(other.to).imag() < 0;
    }
    double low() const { return std::min(from.real(), to.real()); }
    double high() const { return std::max(from.real(), to.real()); }
};

std::vector<Segment> segments_of(const Rig& rig) {
    const strip::Nodes& nodes = rig.paper.strip().nodes();
    const auto point = [&](std::size_t i) { return Point(nodes[i].at.x, nodes[i].at.y) / unit; };
    std::vector<Segment> segments;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].joined) segments.push_back({point(i), point(i + 1), static_cast<int>(i)});
    }
    return segments;
}

// The worst of every look that it is given.
struct Inspection {
    int crossings = 0;
    double nearest = 1;  // between segments that share no node
    double lowest = 0;
    double from_roll = 1;

    void look(const Rig& rig) {
        constexpr double near = 0.06;
        std::vector<Segment> segments = segments_of(rig);
        const double radius = rig.paper.strip().roll().radius() / unit;
        std::ranges::sort(segments, {}, &Segment::low);
        for (auto a = segments.begin(); a != segments.end(); ++a) {
            ASSERT_TRUE(std::isfinite(std::norm(a->from)));
            lowest = std::min(lowest, a->from.imag());
            from_roll = std::min(from_roll, a->distance(0) - radius);
            const double reach = square(near + 2 * std::abs(a->to - a->from));
            for (auto b = a + 1; b != segments.end() && b->low() < a->high() + near; ++b) {
                if (std::abs(a->index - b->index) < 2 || std::norm(a->from - b->from) > reach)
                    continue;
                crossings += a->parts(*b) && b->parts(*a) ? 1 : 0;
                nearest = std::min({nearest, a->distance(b->from), a->distance(b->to),
                                    b->distance(a->from), b->distance(a->to)});
            }
        }
    }
};

// The most layers that an upright line passes through.
int layers_of(const std::vector<Segment>& segments) {
    std::ptrdiff_t most = 0;
    for (int k = -100; k <= 100; ++k) {
        most = std::max(most, std::ranges::count_if(segments, [&](const Segment& segment) {
                            return segment.low() <= k * 0.02 && k * 0.02 < segment.high();
                        }));
    }
    return static_cast<int>(most);
}

constexpr double thickness = 0.055 - 0.043 * 0.65;

class ToiletRoll : public testing::TestWithParam<int> {};

// Five speeds, each steady, surging and in bursts, until the roll is empty.
TEST_P(ToiletRoll, PilesUpWithoutCrossingOrSpreading) {
    const double rate = std::array{1.6, 2.1, 2.7, 3.4, 4.2}[GetParam() / 3];
    const int manner = GetParam() % 3;
    const double seconds = 18 / rate;
    Scene scene = toilet_roll();
    Dice dice(GetParam());
    for (int k = 1; k <= 40; ++k) {
        const double time = seconds * k / 40;
        const double lead = manner == 0   ? 0
                            : manner == 1 ? 0.7 * std::sin(2.3 * time)
                                          : dice.within(0.3);
        dials(scene).feed.push_back({time, rate * time + lead});
    }
    Rig rig(scene);
    Inspection worst;
    int steps = 0;
    rig.run(seconds + 3, [&] {
        if (++steps % 2 == 0 && !rig.paper.asleep()) worst.look(rig);
    });
    EXPECT_GT(rig.paid(), 12.8);
    EXPECT_EQ(worst.crossings, 0);
    EXPECT_GE(worst.nearest, 0.8 * thickness);
    EXPECT_GE(worst.lowest, -0.85 - 1e-9);
    EXPECT_GE(worst.from_roll, -0.2 * thickness);
    EXPECT_LT(rig.paper.report().stretch_p99, 1e-3);

    float front = -1;
    float back = 1;
    for (const PaperVertex& vertex : rig.surface().vertices) {
        if (vertex.at[1] > (rig.paid() - 7.6) * unit) continue;  // on the roll, or just off it
        front = std::max(front, vertex.position.z);
        back = std::min(back, vertex.position.z);
    }
    const double spread = (front - back) / unit;
    const double reach = std::max(front, -back) / unit;
    const int layers = layers_of(segments_of(rig));
    EXPECT_LE(spread, 3.1 * 0.6);
    EXPECT_LE(reach, 1.27);
    EXPECT_GE(layers, 10);
    std::printf("nearest %.3f thicknesses, spread %.2f, reach %.2f, %d layers\n",
                worst.nearest / thickness, spread, reach, layers);
}

INSTANTIATE_TEST_SUITE_P(Feeds, ToiletRoll, testing::Range(0, 15));

TEST(Pile, KeepsRealPaperApartInRealGravity) {
    Scene scene = real_roll(30);
    dials(scene).feed = {{1, 1.2}};
    Rig rig(scene);
    Inspection worst;
    rig.run(2, [&] { worst.look(rig); });
    EXPECT_EQ(worst.crossings, 0);
    EXPECT_GE(worst.nearest * unit, 0.8e-4);
    EXPECT_LT(worst.nearest * unit, 1e-4);
    EXPECT_GE(layers_of(segments_of(rig)), 5);
}

TEST(Pile, FallsAsleepAndWakesToAScroll) {
    Scene scene = toilet_roll();
    dials(scene).feed = {{3, 6}};
    Rig rig(scene);
    rig.run(18);
    EXPECT_TRUE(rig.paper.asleep());
    EXPECT_FALSE(rig.paper.step(rig.time()));
    rig.paper.set_scroll(0);
    rig.paper.set_scroll(0.1);
    EXPECT_TRUE(rig.paper.step(rig.time()));
}

TEST(Pile, SurvivesAnyDialsAndRoughHandling) {
    for (int seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        const auto dial = [&] { return std::clamp(dice.between(-0.2, 1.2), 0.0, 1.0); };
        const auto scale = [&](double low, double high) {
            return low * std::pow(high / low, dial());
        };
        Scene scene = toilet_roll();
        StripSpec& spec = dials(scene);
        spec = {.feed = {{0.01, 3}, {1, 4}, {1.01, 1}, {2, 3}},
                .tightness = dial(),
                .layer = {},
                .core = scale(0.01, 0.5),
                .tail = 2 * dial(),
                .perforation = scale(0.15, 5),
                .crease = dial(),
                .strength = dial(),
                .stiffness = dial(),
                .drag = dial(),
                .gravity = 2 * dial(),
                .floor = scale(0.1, 3),
                .inertia = dial()};
        scene.sheets[0].size = {scale(0.3, 1.5) * unit, scale(1, 4) * unit};
        pull_tip(scene, scale(0.1, 2), dice.within(1.5), dice.within(1.5));
        Rig rig(scene);
        Inspection worst;
        rig.run(2.5, [&] { worst.look(rig); });
        rig.run(0.5);
        EXPECT_EQ(worst.crossings, 0) << seed;
        EXPECT_LT(rig.paper.report().stretch_p99, 0.01) << seed;
        for (const PaperVertex& vertex : rig.surface().vertices)
            ASSERT_TRUE(std::isfinite(length(vertex.position + vertex.normal))) << seed;
    }
}

// What has landed of the preset, at this tightness. The segments run from the tip.
std::vector<Segment> pile_at(double tightness) {
    Scene scene = toilet_roll();
    dials(scene).tightness = tightness;
    dials(scene).feed = {{3.5, 9}};
    Rig rig(scene);
    rig.run(5);
    std::vector<Segment> segments = segments_of(rig);
    segments.resize(segments.size() - 40);
    return segments;
}

TEST(Pile, TurnsBackAtItsPerforationsAndLiesFlatterWhenWoundTighter) {
    const std::vector<Segment> pile = pile_at(0.65);
    int turns = 0;
    int at_perforations = 0;
    for (std::size_t i = 1; i < pile.size(); ++i) {
        if ((pile[i - 1].to - pile[i - 1].from).real() * (pile[i].to - pile[i].from).real() >= 0)
            continue;
        ++turns;
        at_perforations += (i + 2) % 16 <= 4 ? 1 : 0;  // by chance, under a third would be
    }
    EXPECT_GE(turns, 8);
    EXPECT_GT(at_perforations, 0.7 * turns);
    const auto height = [](const std::vector<Segment>& of) {
        return 0.85 + std::ranges::max(of, {}, [](const Segment& one) {
                          return one.from.imag();
                      }).from.imag();
    };
    EXPECT_LT(height(pile_at(0.95)), 0.75 * height(pile));
}

}  // namespace
}  // namespace tatter::test
