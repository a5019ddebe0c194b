// Tears, against fracture mechanics and the conservation of paper.
#include <gtest/gtest.h>

#include <algorithm>

#include "paper/strips.hpp"
#include "support/dice.hpp"

namespace tatter::test {
namespace {

void run_until_parted(World& world, double latest) {
    while (world.time() < latest && first_sheet(world).pieces < 2) world.step();
}

// The vertices on torn edges.
std::vector<Pair> torn_edge(World& world) {
    std::vector<Pair> points;
    for (const PaperVertex& vertex : shown(world).vertices) {
        if (vertex.to_tear < 1e-7) points.push_back({vertex.at[0], vertex.at[1]});
    }
    return points;
}

// Square to the strip and 0.1 m apart, as a pin for each node. One moves at 5 mm/s.
std::vector<HoldSpec> jaws(const SlantedStrip& strip, const SheetSpec& sheet) {
    const Lattice lattice = Lattice::of(sheet);
    const Pair pull = strip.point(0, 0.005);
    std::vector<HoldSpec> pins;
    for (int node = 0; node < lattice.count(); ++node) {
        const auto [across, along] = strip.across_and_along(lattice.rest(node));
        if (abs(along) < 0.0499 || abs(across) > 0.04) continue;
        pins.push_back(pin_at(lattice.rest(node)[0], lattice.rest(node)[1]));
        if (along > 0) pins.back().path = {{1, pull[0], pull[1], 0}};
    }
    return pins;
}

TEST(NotchedStrip, TearsAtTheSameForceOnAnyGridAndAtAnyAngleToIt) {
    constexpr double width = 0.06;
    constexpr double notch = 0.02;
    std::vector<double> forces;
    for (const int nodes : {33, 65}) {
        for (const double degrees : {0, 22, 45}) {
            SCOPED_TRACE(testing::Message() << nodes << " nodes at " << degrees);
            const SlantedStrip strip = {degrees};
            Scene scene = strip.scene(0.16, nodes, {width, 1});
            SheetSpec& sheet = scene.sheets[0];
            sheet.cuts = {{strip.point(-width, 0.001), strip.point(notch - (width / 2), 0.001)}};
            sheet.pins = jaws(strip, sheet);
            World world(scene, one_thread());
            const double mass = first_sheet(world).mass;
            double force = 0;
            while (world.time() < 1 && first_sheet(world).pieces < 2) {
                world.step();
                const std::vector<HoldReport> pins = first_sheet(world).pins;
                Vec3d pull;
                for (std::size_t k = 0; k < pins.size(); ++k) {
                    if (!sheet.pins[k].path.empty()) pull += pins[k].reaction;
                }
                force = max(force, length(pull));
            }
            const SheetReport report = first_sheet(world);
            ASSERT_EQ(report.pieces, 2);
            EXPECT_NEAR(report.mass / mass, 1, 1e-6);
            forces.push_back(force);
            for (const Pair& point : torn_edge(world))
                ASSERT_LT(abs(strip.across_and_along(point)[1]), 0.015);
        }
    }
    RecordProperty("newtons", testing::PrintToString(forces));
    EXPECT_GT(std::ranges::min(forces) / std::ranges::max(forces), 0.8);
    // Irwin: a stress of sqrt(E G / (pi a)) / Y, where Y is near 1.25 between jaws this close.
    const double irwin = width * std::sqrt(6e4 * 0.8 / (3.1416 * notch)) / 1.25;
    for (const double force : forces) EXPECT_NEAR(force / irwin, 1, 0.25);
}

// Two hands pull its legs apart through the thickness.
Scene trousers(double slit_x) {
    Scene scene = paper({0.08, 0.1}, {17, 21});
    scene.gravity = {0, 0, 0};
    scene.sheets[0].cuts = {{{slit_x, 0.06}, {slit_x, 0.015}}};
    scene.sheets[0].grabs = {
        {.at = {slit_x - 0.014, 0.042}, .path = {row_along(2, 1.5, 0.13)}, .release = {}},
        {.at = {slit_x + 0.014, 0.042}, .path = {row_along(2, 1.5, -0.13)}, .release = {}}};
    return scene;
}

TEST(Trousers, TearWithFarLessForceThanAPullInThePlaneAndLeaveNoStaircase) {
    World world(trousers(0.001), one_thread());
    run_until_parted(world, 1.5);
    ASSERT_EQ(first_sheet(world).pieces, 2);
    EXPECT_GT(first_sheet(world).grabs[0].peak_force, 0.4);  // half the toughness, with no yield
    EXPECT_LT(first_sheet(world).grabs[0].peak_force, 2);
    EXPECT_NEAR(shown_area(shown(world)) / (0.08 * 0.1), 1, 1e-4);

    std::vector<Pair> edge = torn_edge(world);
    std::ranges::sort(edge, {}, [](const Pair& point) { return point[1]; });
    ASSERT_GT(edge.size(), 12U);
    double along = 0;
    for (std::size_t k = 1; k < edge.size(); ++k)
        along += std::hypot(edge[k][0] - edge[k - 1][0], edge[k][1] - edge[k - 1][1]);
    EXPECT_LT(along / std::hypot(edge.back()[0] - edge[0][0], edge.back()[1] - edge[0][1]), 1.05);
}

TEST(Perforation, LeadsATearOffTheLineThatThePullWouldChoose) {
    Scene scene = trousers(0.001);
    scene.sheets[0].perforations = {{{0.001, 0.015}, {0.027, -0.05}}};
    World world(scene, one_thread());
    run_until_parted(world, 1.5);
    ASSERT_EQ(first_sheet(world).pieces, 2);
    for (const auto& [x, y] : torn_edge(world)) EXPECT_NEAR(x, 0.001 + (0.4 * (0.015 - y)), 0.0025);
}

TEST(Perforation, PartsUnderAPullThatSoundPaperBears) {
    Scene scene = afloat(paper({0.06, 0.1}, {13, 21}));
    SheetSpec& sheet = scene.sheets[0];
    sheet.pins = {side(sheet, 1, -1), side(sheet, 1, 1, {row_along(1, 0.4, 0.0015)})};
    World sound(scene, one_thread());
    run_until(sound, 0.5);
    EXPECT_EQ(first_sheet(sound).pieces, 1);
    sheet.perforations = {{{-0.03, 0.012}, {0.03, 0.012}}};
    World world(scene, one_thread());
    run_until(world, 0.5);
    EXPECT_EQ(first_sheet(world).pieces, 2);
    for (const Pair& point : torn_edge(world)) EXPECT_NEAR(point[1], 0.012, 5e-4);
}

TEST(Cuts, AtAnyAnglePartASheetAndKeepItsAreaAndMass) {
    Dice dice(7);
    for (int trial = 0; trial < 60; ++trial) {
        const SlantedStrip blade = {trial < 8 ? 45.0 * trial : dice.within(180)};
        const double offset = trial < 8 ? 0 : dice.within(0.015);  // at first, through the nodes
        Scene scene = afloat(paper({0.08, 0.08}, {13, 13}));
        scene.sheets[0].cuts = {{blade.point(-1, offset), blade.point(1, offset)}};
        World world(scene, one_thread());
        SCOPED_TRACE(trial);
        EXPECT_EQ(first_sheet(world).pieces, 2);
        EXPECT_NEAR(first_sheet(world).mass / (0.08 * 0.0064), 1, 1e-6);
        EXPECT_NEAR(shown_area(shown(world)) / 0.0064, 1, 2e-3);
        for (const PaperVertex& vertex : shown(world).vertices)
            ASSERT_LT(length(vertex.position - Vec3f{vertex.at[0], vertex.at[1], 0}), 1e-5);
    }
}

TEST(Cuts, DropAPieceAtTheirTimeAndAResetUndoesThem) {
    Scene scene = paper({0.08, 0.08}, {13, 13});
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1)};
    scene.sheets[0].cuts = {{{-0.05, -0.01}, {0.05, 0.01}, 0.5, 0.1}};
    World world(scene, one_thread());
    run_until(world, 0.55);
    EXPECT_EQ(first_sheet(world).pieces, 1);
    run_until(world, 0.9);
    EXPECT_EQ(first_sheet(world).pieces, 2);
    EXPECT_LT(world.probe(0, {0, -0.03}).y, -0.1);
    const std::uint64_t hash = world.report().state_hash;
    world.reset();
    EXPECT_EQ(first_sheet(world).pieces, 1);
    run_until(world, 0.9);
    EXPECT_EQ(world.report().state_hash, hash);
}

TEST(Mask, CutsARingWithItsAreaItsMassAndAHoleThatARayPassesThrough) {
    Scene scene = afloat(paper({0.1, 0.1}, {17, 17}));
    scene.sheets[0].mask = mask_of(
        {0.1, 0.1}, [](const Pair& at) { return abs(std::hypot(at[0], at[1]) - 0.032) < 0.012; });
    World world(scene, one_thread());
    const double area = 3.1416 * (square(0.044) - square(0.02));
    EXPECT_NEAR(shown_area(shown(world)) / area, 1, 0.005);
    EXPECT_NEAR(first_sheet(world).mass / (0.08 * area), 1, 0.01);
    EXPECT_EQ(first_sheet(world).pieces, 1);
    EXPECT_FALSE(world.pick(0, {0.019, 0, 1}, {0, 0, -1}));
    EXPECT_TRUE(world.pick(0, {0.021, 0, 1}, {0, 0, -1}));
}

}  // namespace
}  // namespace tatter::test
