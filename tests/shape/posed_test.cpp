// Posed paper in a world.
#include <gtest/gtest.h>

#include "shape/paths.hpp"
#include "world/world.hpp"

namespace tatter::shape::test {
namespace {

Scene posed(const std::optional<Behavior>& behavior = {}) {
    Scene scene;
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.material.stock = Stock::kraft;
    sheet.material.areal_density = 0.08;
    sheet.simulate = false;
    sheet.unit = page_unit;
    sheet.size = {1.2 * page_unit, 1.5 * page_unit};
    sheet.shape.behavior = behavior;
    return scene;
}

const PaperSurface& paper_of(World& world) {
    return *std::get<const PaperSurface*>(world.snapshot().sheets.at(0));
}

void run(World& world, int steps) {
    for (int step = 0; step < steps; ++step) {
        world.step();
    }
}

TEST(Posed, AFlatSheetRunsFromTheTopLeftFacesTheFrontAndSleeps) {
    World world(posed(), {});
    const PaperSurface& paper = paper_of(world);
    ASSERT_EQ(paper.vertices.size(), 81U);
    EXPECT_LT(length(paper.vertices[0].position - Vec3f{-0.126f, 0.1575f, 0}), 1e-7);
    EXPECT_LT(length(paper.vertices[8].position - Vec3f{0.126f, 0.1575f, 0}), 1e-7);
    double area = 0;
    for (const auto& [a, b, c] : paper.triangles) {
        const Vec3f corner = paper.vertices[a].position;
        area +=
            cross(paper.vertices[b].position - corner, paper.vertices[c].position - corner).z / 2;
    }
    EXPECT_NEAR(area, 0.252 * 0.315, 1e-7);
    EXPECT_FALSE(world.step());
    const SheetReport report = world.report().sheets[0];
    EXPECT_TRUE(report.asleep);
    EXPECT_EQ(report.nodes, 81);
    EXPECT_NEAR(report.mass, 0.08 * area, 1e-8);
    EXPECT_EQ(report.stretch_p99, 0);
}

TEST(Posed, IsScaledThenTurnedThenPlacedThenStaged) {
    Scene scene = posed();
    SheetSpec& sheet = scene.sheets[0];
    sheet.shape.deformers = {{Bend{2, 0}, true}};
    sheet.grid = {2, 2};
    sheet.rotation = {90, 0, 90};
    sheet.position = {1, 2, 3};
    scene.staging.emplace().turn = 90;
    World world(scene, {});
    const double x = page_unit * std::sin(0.74) / 2;
    const double z = page_unit * (1 - std::cos(0.74)) / 2;
    // The rotation takes (x, y, z) to (z, x, y), and the turn takes that to (y, x, -z).
    const Vec3d expected = {0.1 + 3, x + 2, -(z + 1)};
    EXPECT_LT(length(world.probe(0, {0.37 * page_unit, 0.1}) - expected), 1e-14);
}

TEST(Posed, VerticesProbesAndThePoseAgreeOnEveryBackEnd) {
    Scene scene = posed(behavior::Fall{});
    scene.sheets[0].shape.idle = Idle::tumble;
    scene.sheets[0].grid = {5, 5};
    scene.sheets[0].rotation = {10, 20, 30};
    scene.staging.emplace().turn = -25;
    std::vector<BackendOptions> backends = {{Backend::scalar, 0, {}}, {Backend::cpu, 0, {}}};
#if TATTER_GPU
    backends.push_back({Backend::gpu, 0, shared_device()});
#endif
    for (const BackendOptions& backend : backends) {
        World world(scene, {backend, {}, {}});
        run(world, 100);
        const PaperSurface& paper = paper_of(world);
        const PaperPose& pose = paper.pose.value();
        const Outline outline = {1.2, 1.5, 1};
        const Program program(pose.stack, outline, pose.time);
        for (std::size_t i = 0; i < paper.vertices.size(); i += 37) {
            const PaperVertex& vertex = paper.vertices[i];
            const Vec3d position = vec_cast<double>(vertex.position);
            const Point<double> exact = program.map(
                flat_point(outline, {vertex.at[0] / page_unit, vertex.at[1] / page_unit}));
            EXPECT_LT(length((pose.turn * (exact.position * page_unit)) + pose.shift - position),
                      1e-6);
            EXPECT_LT(length(world.probe(0, {vertex.at[0], vertex.at[1]}) - position), 1e-6);
            const Vec3d normal = pose.turn * normalized(cross(exact.along_x, exact.along_y));
            EXPECT_LT(length(vec_cast<double>(vertex.normal) - normal), 1e-4);
        }
    }
}

TEST(Posed, RemembersTheSameWhoeverLooksAndForgetsOnReset) {
    World watched(posed(behavior::LetterFold{0}), {});
    World unseen(posed(behavior::LetterFold{0}), {});
    const std::uint64_t fresh = watched.report().state_hash;
    for (int frame = 0; frame < 12; ++frame) {
        run(watched, 52);
        paper_of(watched);
    }
    run(unseen, 624);
    EXPECT_EQ(watched.report().state_hash, unseen.report().state_hash);
    ASSERT_EQ(paper_of(unseen).creases.size(), 2U);
    EXPECT_EQ(paper_of(unseen).creases[0].strength, -1);
    EXPECT_GT(unseen.probe(0, {0, -0.15}).z, 0.03);
    unseen.reset();
    EXPECT_EQ(unseen.report().state_hash, fresh);
    EXPECT_TRUE(paper_of(unseen).creases.empty());
}

TEST(Posed, ACreaseAt45DegreesIsShadedWhereTheMeshBendsInAnyUnit) {
    for (const double unit : {page_unit, 1.0}) {
        Scene scene = posed();
        scene.sheets[0].unit = unit;
        scene.sheets[0].shape.memory.creases = {{45, 0.02 / unit, 9}};
        World world(scene, {});
        const PaperSurface& paper = paper_of(world);
        ASSERT_EQ(paper.creases.size(), 1U);
        const ShadedCrease& crease = paper.creases[0];
        EXPECT_FLOAT_EQ(crease.direction[0], crease.direction[1]);
        EXPECT_FLOAT_EQ(crease.strength, -0.5f);
        int on_hinge = 0;
        for (const PaperVertex& vertex : paper.vertices) {
            const double past = (vertex.at[0] * crease.direction[0]) +
                                (vertex.at[1] * crease.direction[1]) - crease.offset;
            const double share = clamp(0.5 + (past / (0.03 * page_unit)), 0.0, 1.0);
            ASSERT_NEAR(std::hypot(vertex.normal.x, vertex.normal.y), std::sin(radians(9 * share)),
                        1e-5);
            on_hinge += share > 0 && share < 1 ? 1 : 0;
        }
        EXPECT_GT(on_hinge, 100);
    }
}

TEST(Posed, CreaseLinesAreShadedButNotBent) {
    Scene scene = posed();
    scene.sheets[0].finish.crease_lines = {0, {0.25}, 0.7};
    World world(scene, {});
    const ShadedCrease crease = paper_of(world).creases.at(0);
    EXPECT_EQ(crease.direction, (std::array<float, 2>{0, 1}));
    EXPECT_FLOAT_EQ(crease.offset, -0.315f / 4);
    EXPECT_FLOAT_EQ(crease.strength, 0.7f);
    EXPECT_EQ(world.probe(0, {0.1, 0.15}).z, 0);
}

TEST(Posed, TheFloorIsWhereThePaperLands) {
    Scene scene = posed(behavior::Unroll{0.9, 0.5, 0, Edge::top, 0.03, 0, 0.6, true});
    scene.sheets[0].position = {0, 1, 0};
    World world(scene, {});
    EXPECT_NEAR(paper_of(world).floor.value(), world.probe(0, {0, -0.15}).y, 1e-6);
    scene.sheets[0].rotation = {40, 0, 0};
    World tilted(scene, {});
    EXPECT_FALSE(paper_of(tilted).floor);
}

}  // namespace
}  // namespace tatter::shape::test
