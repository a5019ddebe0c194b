// Paper against solids, and its friction.
#include <gtest/gtest.h>

#include "paper/papers.hpp"

namespace tatter::test {
namespace {

Scene on_a_slope(double degrees) {
    Scene scene = paper({0.1, 0.1}, {9, 9});
    const Triple normal = {-std::sin(radians(degrees)), std::cos(radians(degrees)), 0};
    scene.air.density = 0;
    scene.solver.sleep = false;
    scene.colliders = {ground(0, 0.5)};
    scene.colliders[0].normal = normal;
    scene.sheets[0].rotation = {-90, 0, degrees};
    scene.sheets[0].position = {2e-4 * normal[0], 2e-4 * normal[1], 0};
    return scene;
}

TEST(Friction, LetsASheetGoHoweverItWasLaidDown) {
    for (const double height : {0.0, 5e-5, 2e-4, 1e-3}) {
        Scene scene = on_a_slope(45);
        scene.sheets[0].size = {0.21, 0.297};
        scene.sheets[0].grid = {7, 7};
        scene.sheets[0].position = {-height / std::sqrt(2), height / std::sqrt(2), 0};
        World world(scene, one_thread());
        run_until(world, 1);
        EXPECT_NEAR(length(velocity_of(world, 0)) / (gravity * 0.5 / std::sqrt(2)), 1, 0.05)
            << height;
    }
}

TEST(Colliders, CarryWhatRestsOnThemAlongTheirPaths) {
    Scene scene = on_a_slope(0);
    scene.solver.sleep = true;
    for (int k = 0; k <= 20; ++k)
        scene.colliders[0].path.push_back(
            {1 + (0.02 * k), 0.5 * square(0.02 * k), 0.2 * square(0.02 * k), 0});
    World world(scene, one_thread());
    run_until(world, 0.99);
    EXPECT_TRUE(world.asleep());
    run_until(world, 1.4);
    EXPECT_LT(length(centre_of(world, 0) - Vec3d{0.08, 0.032, 0}), 1e-3);
}

// The least of `distance` over points all across the sheet's triangles.
template <class Distance>
double nearest(World& world, const Distance& distance) {
    const PaperSurface& surface = shown(world);
    double least = 1e9;
    for (const auto& triangle : surface.triangles) {
        const auto corner = [&](int k) {
            return vec_cast<double>(surface.vertices[triangle[k]].position);
        };
        for (int i = 0; i <= 6; ++i) {
            for (int j = 0; i + j <= 6; ++j)
                least =
                    min(least,
                        distance(((corner(0) * i) + (corner(1) * j) + (corner(2) * (6 - i - j))) /
                                 6.0));
        }
    }
    return least;
}

TEST(Colliders, StopAFastSheetEvenWhenTheyAreSmallerThanItsCells) {
    Scene scene = paper({0.12, 0.12}, {13, 13});
    scene.air.density = 0;
    scene.sheets[0].rotation = {-90, 0, 0};
    scene.sheets[0].position = {0.004, 0.06, 0.003};
    scene.sheets[0].velocity = {0, -2, 0};
    ColliderSpec& solid = scene.colliders.emplace_back();
    solid.radius = 0.003;
    solid.size = {0.03, 0.03, 0.03};
    solid.rotation = {35.26, 0, 45};  // a corner is near the top
    const Mat3d turn = world_rotation(to_vec(solid.rotation));
    const auto distance = [&](const Vec3d& p) {
        if (solid.type == ColliderType::sphere) return length(p) - solid.radius;
        if (solid.type == ColliderType::capsule) return std::hypot(p.y, p.z) - solid.radius;
        const Vec3d local = p * turn;
        return max(abs(local.x), max(abs(local.y), abs(local.z))) - 0.015;
    };
    for (const ColliderType type :
         {ColliderType::sphere, ColliderType::capsule, ColliderType::box}) {
        solid.type = type;
        World world(scene, one_thread());
        while (world.time() < 0.08) {
            world.step();
            ASSERT_GT(nearest(world, distance), 0)
                << static_cast<int>(type) << " at " << world.time();
        }
        EXPECT_GT(world.probe(0, {0, 0}).y, -0.02) << static_cast<int>(type);
    }
}

}  // namespace
}  // namespace tatter::test
