#include "sheet/mesh.hpp"

#include <gtest/gtest.h>

#include <random>

#include "render/sheets.hpp"

namespace tatter {
namespace {

// In cells, and negative for triangles that face away from `front`.
float area(const Mesh& mesh, const Vec3f& front = {0, 0, 1}) {
    float sum = 0;
    for (const MeshQuad& quad : mesh.quads) {
        const auto corner = [&](int i) { return mesh.vertices[quad.corners[i]].position; };
        sum += dot(cross(corner(2) - corner(0), corner(3) - corner(1)), front) / 2;
    }
    return sum / square(test_span);
}

// In spans.
float longest_edge(const Mesh& mesh) {
    float longest = 0;
    for (const MeshQuad& quad : mesh.quads) {
        for (const std::uint32_t from : quad.corners) {
            for (const std::uint32_t to : quad.corners) {
                longest =
                    max(longest, length(mesh.vertices[from].position - mesh.vertices[to].position));
            }
        }
    }
    return longest / test_span;
}

TEST(Mesh, WholeClothIsOneQuadACell) {
    const Mesh mesh = build_mesh(flat_sheet(6));
    EXPECT_EQ(mesh.quads.size(), 36);
    EXPECT_EQ(mesh.vertices.size(), 49);
    EXPECT_NEAR(area(mesh), 36, 1e-3f);
}

TEST(Mesh, NothingStretchesOverAGapWhetherCutOrSlipped) {
    for (const bool broken : {true, false}) {
        Surface sheet = flat_sheet(6);
        pull_apart(sheet, 2, 0.02f, broken);
        const Mesh mesh = build_mesh(sheet);
        EXPECT_EQ(mesh.blocks[2].spans[0], broken ? SpanState::cut : SpanState::gaping);
        EXPECT_NEAR(longest_edge(mesh), std::sqrt(2.0f), 1e-3f);
        EXPECT_NEAR(area(mesh), 36, 1e-3f);
    }
}

TEST(Mesh, ElasticStretchStaysCloth) {
    Surface sheet = flat_sheet(6);
    change_nodes(sheet, [](SurfaceNode& node, int, int) { node.position.y *= 1.15f; });
    EXPECT_NEAR(area(build_mesh(sheet)), 36 * 1.15f, 1e-3f);
}

TEST(Mesh, AnyPatternOfCutsLeavesEveryPointOfAFlatSheetInPlace) {
    Surface sheet = flat_sheet(20);
    std::mt19937 random(sheet.nodes.size());
    change_nodes(sheet, [&](SurfaceNode& node, int, int) {
        node.linked = {node.linked[0] && random() % 2 == 0, node.linked[1] && random() % 2 == 0};
    });
    const Mesh mesh = build_mesh(sheet);
    EXPECT_NEAR(area(mesh), 400, 1e-2f);
    for (const MeshVertex& vertex : mesh.vertices) {
        const Vec3f expected = Vec3f{vertex.at[0] - 10, vertex.at[1] - 10, 0} * test_span;
        ASSERT_LT(length(vertex.position - expected), 1e-6f);
        ASSERT_NEAR(vertex.normal.z, 1, 1e-5f);
        ASSERT_NEAR(vertex.tangent.y, 1, 1e-5f);
    }
}

TEST(Mesh, EachLipOfATearKeepsItsOwnNormal) {
    Surface sheet = flat_sheet(6);
    pull_apart(sheet, 2, 0, true);
    change_nodes(sheet, [](SurfaceNode& node, int x, int) {
        node.position = x > 2 ? Vec3f{0, node.position.y, -node.position.x} : node.position;
    });
    const Mesh mesh = build_mesh(sheet);
    for (const MeshQuad& quad : mesh.quads) {
        const bool folded = mesh.vertices[quad.corners[0]].at[0] > 2.5f;
        for (const std::uint32_t corner : quad.corners) {
            ASSERT_NEAR(mesh.vertices[corner].normal[folded ? 0 : 2], 1, 1e-5f);
        }
    }
}

TEST(Mesh, NormalsOfACylinderPointAwayFromItsAxis) {
    Surface sheet = flat_sheet(10);
    const float radius = 0.02f;
    change_nodes(sheet, [&](SurfaceNode& node, int, int) {
        const float angle = node.position.x / radius;
        node.position = {radius * std::sin(angle), node.position.y, radius * std::cos(angle)};
    });
    const Mesh mesh = build_mesh(sheet);
    for (int x = 1; x < 10; ++x) {
        const MeshVertex& vertex = mesh.vertices[x];
        EXPECT_NEAR(vertex.normal.x, vertex.position.x / radius, 1e-4f);
    }
}

TEST(Mesh, ARibbonLiesInThePlaneOfTheClothItHangsFrom) {
    Surface sheet = flat_sheet(10);
    change_nodes(sheet, [](SurfaceNode& node, int x, int) {
        node.linked[1] = node.linked[1] && (x < 2 || x > 8);
        node.position = {node.position.x, 0, -node.position.y};
    });
    EXPECT_NEAR(area(build_mesh(sheet), {0, 1, 0}), 100, 1e-2f);
}

TEST(Mesh, ALoneNodeIsAScrapUntilItRetires) {
    Surface sheet = flat_sheet(6);
    const int lone = (3 * 7) + 3;
    sheet.nodes[lone].linked = {false, false};
    sheet.nodes[lone - 1].linked[0] = false;
    sheet.nodes[lone - 7].linked[1] = false;
    sheet.nodes[lone].position.z = -1;
    EXPECT_NEAR(area(build_mesh(sheet)), 36, 1e-3f);
    EXPECT_LT(longest_edge(build_mesh(sheet)), 1.5f);

    sheet.nodes[lone].attachment = Attachment::retired;
    EXPECT_NEAR(area(build_mesh(sheet)), 35, 1e-3f);
}

}  // namespace
}  // namespace tatter
