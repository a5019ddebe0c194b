#include "io/obj.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

namespace tatter::test {
namespace {

struct Mesh {
    int objects = 0;
    std::vector<Vec3d> positions;
    std::vector<std::array<double, 2>> uvs;
    std::vector<std::array<int, 3>> faces;  // from 0
    std::vector<std::array<int, 2>> lines;

    // Of the faces as seen from +z; one that is turned away counts against it.
    double area() const {
        double sum = 0;
        for (const auto& [a, b, c] : faces) {
            sum +=
                cross(positions.at(b) - positions.at(a), positions.at(c) - positions.at(a)).z / 2;
        }
        return sum;
    }
};

int read_index(std::istream& words, bool textured) {
    int vertex = 0;
    words >> vertex;
    if (textured) {
        int uv = 0;
        EXPECT_EQ(words.get(), '/');
        words >> uv;
        EXPECT_EQ(uv, vertex);
    }
    return vertex - 1;
}

Mesh exported(const std::vector<const Surface*>& sheets) {
    Mesh mesh;
    std::istringstream text(encode_obj({}, {0, {sheets.begin(), sheets.end()}}));
    for (std::string line; std::getline(text, line);) {
        std::istringstream words(line);
        std::string keyword;
        words >> keyword;
        if (keyword == "o") {
            ++mesh.objects;
        } else if (keyword == "v") {
            Vec3d& v = mesh.positions.emplace_back();
            words >> v.x >> v.y >> v.z;
        } else if (keyword == "vt") {
            std::array<double, 2>& uv = mesh.uvs.emplace_back();
            words >> uv[0] >> uv[1];
        } else if (keyword == "f") {
            mesh.faces.push_back(
                {read_index(words, true), read_index(words, true), read_index(words, true)});
        } else if (keyword == "l") {
            mesh.lines.push_back({read_index(words, false), read_index(words, false)});
        }
        EXPECT_FALSE(words.fail()) << line;
    }
    return mesh;
}

// Whole cloth with nodes one unit apart.
Surface flat(int across, int up, float z = 0) {
    Surface sheet;
    sheet.grid = {across, up};
    sheet.yarns_per_span = {3, 2};
    sheet.crossings.assign(static_cast<std::size_t>(sheet.ends()) * sheet.picks(),
                           {255, 255, 0, 0});
    for (int i = 0; i < across * up; ++i) {
        const int x = i % across;
        const int y = i / across;
        SurfaceNode& node = sheet.nodes.emplace_back();
        node.position = {static_cast<float>(x), static_cast<float>(y), z};
        node.linked = {x + 1 < across, y + 1 < up};
        node.intact_cell = node.linked[0] && node.linked[1];
    }
    return sheet;
}

TEST(Obj, WholeClothIsTrianglesThatFaceFrontAndCoverIt) {
    const Surface sheet = flat(5, 3, 1.2345678e-7f);
    const Mesh mesh = exported({&sheet});
    EXPECT_EQ(mesh.faces.size(), 16U);
    EXPECT_EQ(mesh.faces[0], (std::array{0, 1, 6}));
    EXPECT_EQ(mesh.faces[1], (std::array{0, 6, 5}));
    EXPECT_EQ(mesh.area(), 8);
    EXPECT_TRUE(mesh.lines.empty());
    ASSERT_EQ(mesh.uvs.size(), 15U);
    for (std::size_t i = 0; i < mesh.uvs.size(); ++i) {
        EXPECT_EQ(mesh.uvs[i], (std::array{mesh.positions[i].x / 4, mesh.positions[i].y / 2}));
        EXPECT_EQ(static_cast<float>(mesh.positions[i].z), 1.2345678e-7f);
    }
}

TEST(Obj, AYarnAcrossAHoleIsALine) {
    Surface sheet = flat(4, 5);
    sheet.nodes[5].intact_cell = sheet.nodes[9].intact_cell = false;
    const Mesh mesh = exported({&sheet});
    EXPECT_EQ(mesh.area(), 10);
    EXPECT_EQ(mesh.lines, (std::vector<std::array<int, 2>>{{9, 10}}));
}

TEST(Obj, ACellIsKeptWhileOneOfItsCrossingsIs) {
    Surface sheet = flat(4, 4);
    // The middle cell spans node coordinates 1 to 2: ends 4 to 6, and picks 3 and 4.
    for (const int pick : {3, 4}) {
        std::fill_n(&sheet.crossings[(pick * sheet.ends()) + 4], 3, Crossing{});
    }
    EXPECT_EQ(exported({&sheet}).area(), 8);
    sheet.crossings[(4 * sheet.ends()) + 6].weft = 1;
    EXPECT_EQ(exported({&sheet}).area(), 9);
}

TEST(Obj, EachSheetIsAnObjectOnItsOwnVertices) {
    const Surface lower = flat(2, 2, 0);
    const Surface upper = flat(3, 2, 1);
    const Mesh mesh = exported({&lower, &upper});
    EXPECT_EQ(mesh.objects, 2);
    ASSERT_EQ(mesh.faces.size(), 6U);
    for (std::size_t face = 0; face < 6; ++face) {
        for (const int vertex : mesh.faces[face]) {
            EXPECT_EQ(mesh.positions.at(vertex).z, face < 2 ? 0 : 1);
        }
    }
}

TEST(Obj, AnyDamageLeavesEachShownSpanOnceAndNoStrayVertex) {
    std::mt19937 random(4);
    for (int trial = 0; trial < 100; ++trial) {
        Surface sheet = flat(6, 5);
        for (SurfaceNode& node : sheet.nodes) {
            node.intact_cell = node.intact_cell && random() % 2 == 0;
            if (random() % 6 == 0) {
                node.attachment = Attachment::retired;
                node.position.z = -100;
            }
        }
        std::size_t spans = 0;
        for (int i = 0; i < 30; ++i) {
            const auto shown = [&](int node) { return sheet.nodes[node].position.z == 0; };
            spans += sheet.nodes[i].linked[0] && shown(i) && shown(i + 1) ? 1 : 0;
            spans += sheet.nodes[i].linked[1] && shown(i) && shown(i + 6) ? 1 : 0;
        }
        const Mesh mesh = exported({&sheet});
        std::set<std::pair<int, int>> edges;
        for (const auto& [a, b, c] : mesh.faces) {
            edges.insert({std::minmax(a, b), std::minmax(b, c), std::minmax(a, c)});
        }
        for (const auto& [a, b] : mesh.lines) {
            EXPECT_TRUE(edges.insert(std::minmax(a, b)).second);
        }
        const std::size_t diagonals = mesh.faces.size() / 2;
        EXPECT_EQ(edges.size() - diagonals, spans);
        std::set<int> used;
        for (const auto& [a, b] : edges) {
            used.insert({a, b});
            EXPECT_EQ(mesh.positions.at(a).z + mesh.positions.at(b).z, 0);
        }
        EXPECT_EQ(used.size(), mesh.positions.size());
    }
}

// Cloth has no normals, so the paper after it counts its normals apart from its vertices.
TEST(Obj, PaperHasNormalsAndIsInTheFilesUnit) {
    Scene scene;
    scene.file_unit = 0.5;
    scene.sheets.resize(2);
    scene.sheets[1].size = {2, 4};
    const Surface cloth = flat(2, 2);
    PaperSurface paper;
    paper.vertices = {{{1, 2, 3}, {0, 0, 1}, {}, {-1, 2}},
                      {{0, 0, 0}, {0, -1, 0}, {}, {-1, -2}},
                      {{1, 0, 0}, {1, 0, 0}, {}, {0.5f, 0}}};
    paper.triangles = {{0, 1, 2}};
    const std::string text = encode_obj(scene, {0, {&cloth, &paper}});
    EXPECT_EQ(text.substr(text.find("o sheet1")),
              "o sheet1\n"
              "v 2 4 6\nvt 0 1\nvn 0 0 1\n"
              "v 0 0 0\nvt 0 0\nvn 0 -1 0\n"
              "v 2 0 0\nvt 0.75 0.5\nvn 1 0 0\n"
              "s 1\nf 5/5/1 6/6/2 7/7/3\n");
}

// Paper keeps the vertices of pieces that have been retired, though no triangle has them.
TEST(Obj, PaperHasNoStrayVertexAndNoCollapsedFace) {
    Scene scene;
    scene.sheets.resize(2);
    PaperSurface paper;
    for (const Vec3f& position :
         {Vec3f{0, -50, 0}, {0, 0, 0}, {2, 0, 0}, {0, -60, 0}, {0, 3, 0}, {2, 0, 0}}) {
        paper.vertices.push_back({position, {0, 0, 1}, {}, {}});
    }
    paper.triangles = {{1, 2, 4}, {2, 5, 4}};
    const std::string sheet =
        "v 0 0 0\nvt 0.5 0.5\nvn 0 0 1\n"
        "v 2 0 0\nvt 0.5 0.5\nvn 0 0 1\n"
        "v 0 3 0\nvt 0.5 0.5\nvn 0 0 1\ns 1\n";
    const std::string text = encode_obj(scene, {0, {&paper, &paper}});
    EXPECT_EQ(text.substr(text.find("o sheet0")), "o sheet0\n" + sheet + "f 1/1/1 2/2/2 3/3/3\n" +
                                                      "o sheet1\n" + sheet +
                                                      "f 4/4/4 5/5/5 6/6/6\n");
}

}  // namespace
}  // namespace tatter::test
