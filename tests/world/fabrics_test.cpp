// The built-in cloths against the tests that a textile laboratory would give them.
#include "scene/fabrics.hpp"

#include <gtest/gtest.h>

#include <iostream>

#include "math/rotation.hpp"
#include "scene/load.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

// It lies level, with gravity along -z.
Scene level_swatch(const std::string& name, const Pair& size) {
    Scene scene = swatch(size[0], size[1]);
    scene.sheets[0].material = fabric_material(name);
    scene.gravity = {0, 0, -9.81};
    scene.damping = 25;
    return scene;
}

TEST(Fabrics, AreReadByNameAndWeighWhatTheirKindDoes) {
    for (const auto& [name, grams] :
         {std::pair<std::string, double>{"cotton", 120}, {"silk", 45}}) {
        const SheetSpec sheet = load_scene("denim", {"sheets.0.material=" + name}).sheets[0];
        EXPECT_FALSE(sheet.is_paper());
        EXPECT_NEAR(1000 * sheet.material.areal_density, grams, 1);
        EXPECT_LT(sheet.material.warp.width, sheet.material.warp.spacing);
        EXPECT_LT(sheet.material.weft.width, sheet.material.weft.spacing);
        const auto [across, up] = node_counts(sheet);
        EXPECT_LT(across * up, 65'000) << name;
    }
}

// Peirce's test: a strip that overhangs by twice its bending length dips 41.5 degrees, from the
// clamp to its tip. Near there, 1% more overhang adds about 0.7 degrees.
TEST(Fabrics, HaveTheBendingLengthOfTheirRigidity) {
    for (const char* name : {"cotton", "silk"}) {
        for (int axis = 0; axis < 2; ++axis) {
            const MaterialSpec material = fabric_material(name);
            const double overhang =
                std::cbrt(material.bending[axis] / (material.areal_density * 9.81)) / 0.49991;
            constexpr double tail = 0.006;
            Pair size = {0.025, 0.025};
            size[axis] = overhang + tail;
            Scene scene = level_swatch(name, size);
            Rect clamp = {-1, -1, 1, 1};
            clamp[axis + 2] = tail - (size[axis] / 2);
            scene.sheets[0].clamps = {{clamp, {}}};
            World world(scene, on(Backend::cpu, 1));
            run_until(world, 1);
            Pair end = {0, 0};
            end[axis] = size[axis] / 2;
            const Vec3d tip = world.probe(0, end);
            const double dip = std::atan2(-tip.z, tip[axis] - clamp[axis + 2]) / radians(1.0);
            std::cout << name << (axis == 0 ? " weft" : " warp") << " dips " << dip << " degrees\n";
            EXPECT_NEAR(dip, 41.5, 1) << name << axis;
        }
    }
}

// The share of its flat area that a 100 mm square shades when it hangs from a central 40 mm one.
// It must fold at the corners, so shear counts as well as bending.
double shadow_of(const std::string& name) {
    constexpr double half = 0.05;
    Scene scene = level_swatch(name, {2 * half, 2 * half});
    scene.sheets[0].clamps = {{{-0.02, -0.02, 0.02, 0.02}, {}}};
    World world(scene, on(Backend::cpu, 1));
    run_until(world, 0.75);
    constexpr int samples = 40;
    const auto rim = [&](int k) {
        const double along = half * ((2.0 * (k % samples) / samples) - 1);
        const std::array<Pair, 4> sides = {
            {{along, -half}, {half, along}, {-along, half}, {-half, -along}}};
        return world.probe(0, sides[(k / samples) % 4]);
    };
    double area = 0;
    for (int k = 0; k < 4 * samples; ++k) area += cross(rim(k), rim(k + 1)).z / 2;
    std::cout << name << " shades " << area / square(2 * half) << "\n";
    return area / square(2 * half);
}

TEST(Fabrics, SilkDrapesFurtherThanCottonAndCottonThanDenim) {
    const double cotton = shadow_of("cotton");
    EXPECT_LT(shadow_of("silk"), cotton - 0.05);
    EXPECT_LT(cotton, shadow_of("denim") - 0.05);
}

}  // namespace
}  // namespace tatter::test
