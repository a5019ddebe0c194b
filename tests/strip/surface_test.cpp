// The mesh of a strip.
#include <gtest/gtest.h>

#include <numbers>

#include "strip/rolls.hpp"

namespace tatter::test {
namespace {

struct Facet {
    Vec3f area;        // along the normal that the winding gives
    Vec3f normal;      // of its vertices
    float sheet_area;  // in sheet coordinates
};

std::vector<Facet> facets_of(const PaperSurface& surface) {
    std::vector<Facet> facets;
    for (const auto& [i, j, k] : surface.triangles) {
        const PaperVertex& a = surface.vertices.at(i);
        const PaperVertex& b = surface.vertices.at(j);
        const PaperVertex& c = surface.vertices.at(k);
        facets.push_back({cross(b.position - a.position, c.position - a.position) / 2.0f,
                          normalized(a.normal + b.normal + c.normal),
                          ((b.at[0] - a.at[0]) * (c.at[1] - a.at[1]) -
                           (b.at[1] - a.at[1]) * (c.at[0] - a.at[0])) /
                              2});
    }
    return facets;
}

Scene fed_roll() {
    Scene scene = toilet_roll();
    dials(scene).feed = {{2, 4}};
    return scene;
}

TEST(StripSurface, MapsTheSheetOntoThePaperWithoutStretchOrFlips) {
    Rig rig(fed_roll());
    rig.run(3);
    double area = 0;
    double sheet_area = 0;
    for (const Facet& facet : facets_of(rig.surface())) {
        if (length(facet.area) > 1e-8) {
            EXPECT_GT(dot(normalized(facet.area), facet.normal), 0.7);
        }
        EXPECT_GE(facet.sheet_area, 0);
        if (facet.sheet_area > 0) area += length(facet.area);
        sheet_area += facet.sheet_area;
    }
    EXPECT_NEAR(area / sheet_area, 1, 0.01);
    EXPECT_GT(sheet_area, 0.6 * rig.paid() * square(unit));
    EXPECT_FALSE(rig.surface().pose);
}

TEST(StripSurface, AgreesWithProbesWhereverTheSheetIsPlaced) {
    Scene scene = fed_roll();
    scene.sheets[0].position = {1, 2, 3};
    scene.sheets[0].rotation = {0, 40, 0};
    Rig rig(scene);
    rig.run(3);
    const PaperSurface& surface = rig.surface();
    const std::vector<Facet> facets = facets_of(surface);
    float lowest = 10;
    for (std::size_t k = 0; k < facets.size(); ++k) {
        if (facets[k].sheet_area == 0) continue;
        const PaperVertex& vertex = surface.vertices[surface.triangles[k][0]];
        const Vec3d probed = rig.paper.probe({vertex.at[0], vertex.at[1]});
        EXPECT_LT(length(probed - vec_cast<double>(vertex.position)), 1e-5);
        lowest = std::min(lowest, vertex.position.y);
    }
    // The floor is as far below the position as the top of the full roll is above it.
    EXPECT_NEAR(surface.floor.value(), 2 - (0.85 + 0.3673) / 2 * unit, 1e-4);
    EXPECT_GT(lowest, *surface.floor);
    EXPECT_LT(lowest, *surface.floor + 0.006 * unit);
}

TEST(StripSurface, MarksThePerforationsInSight) {
    Rig rig(toilet_roll());
    // 0.9 hangs, and the outer wrap holds 2.15 more.
    const std::vector<ShadedCrease>& creases = rig.surface().creases;
    ASSERT_EQ(creases.size(), 5);
    for (int k = 0; k < 5; ++k) {
        EXPECT_NEAR(creases[k].offset / unit, 0.6 * (5 - k) - 7, 1e-5);
        EXPECT_EQ(creases[k].strength > 0, k % 2 == 0);
    }
}

TEST(StripSurface, DrawsHundredsOfTurnsAsASolidRollOfBoundedSize) {
    Rig rig(real_roll(100));  // 399 turns
    EXPECT_LT(rig.paper.report().nodes, 5);
    EXPECT_LT(rig.surface().triangles.size(), 15'000);
    double end_area = 0;
    for (const Facet& facet : facets_of(rig.surface())) end_area += positive_part(facet.area.x);
    const double tube = std::numbers::pi * (square(0.02) - square(0.93 * 0.02));
    EXPECT_NEAR(end_area - tube, 100 * 1e-4, 5e-5);
}

// The line moves from the full roll's side, at 0.3673 units from its axis, to the tube's at 0.12.
TEST(StripSurface, CentresTheTravelOfItsDropLineInDepth) {
    Scene scene = toilet_roll();
    dials(scene).tail = 0;
    Rig rig(scene);
    EXPECT_NEAR(rig.paper.probe({0, -7 * unit}).z / unit, (0.3673 - 0.12) / 2, 0.02);
}

}  // namespace
}  // namespace tatter::test
