// Layouts, and how a field moves.
#include <gtest/gtest.h>

#include <numbers>

#include "field/fields.hpp"
#include "math/archive.hpp"
#include "math/ray.hpp"

namespace tatter::test {
namespace {

constexpr double pi = std::numbers::pi;
const std::string bent =
    R"("paper": {"deformers": [{"type": "bend", "options": {"curvature": 1, "angle": 0}}]})";
const std::array<std::string, 12> layouts = {"ring",      "fan",   "spread",    "pile",
                                             "wall",      "spill", "sweep",     "book",
                                             "accordion", "rack",  "colonnade", "sheet"};

#define EXPECT_AT(a, b, tolerance) EXPECT_LT(length((a) - (b)), tolerance)

TEST(Field, TheRingFollowsTheFormatsFormulaAndSpeed) {
    Field field = field_of(R"("count": 7, "motion": {"phase": 0.1})");
    play(field, 2);
    EXPECT_NEAR(field.phase(), 0.1 + (0.02 * 0.5 * 2), 1e-12);
    const double tilt = 8 * pi / 180;
    for (int i = 0; i < 7; ++i) {
        const double a = 2 * pi * ((i / 7.0) + 0.12);
        const Vec3d centre = {2.6 * std::sin(a), 0, 2.6 * std::cos(a)};
        const Vec3d right = {std::cos(a), std::sin(tilt) * std::sin(a),
                             -std::cos(tilt) * std::sin(a)};
        const Vec3d up = {0, std::cos(tilt), std::sin(tilt)};
        EXPECT_AT(point_of(field, i, 0.5, 0.5), centre + (right * 0.5) + (up * 0.7), 1e-9);
    }
}

TEST(Field, EveryLayoutIsRigidPeriodicAndWithinItsExtent) {
    for (const std::string& layout : layouts) {
        for (const int count : {1, 2, 13}) {
            SCOPED_TRACE(layout + " of " + std::to_string(count));
            const std::string keys =
                bent + R"(, "layout": ")" + layout + R"(", "count": )" + std::to_string(count);
            Field field = field_of(keys + R"(, "motion": {"phase": 0.3})");
            Field later = field_of(keys + R"(, "motion": {"phase": -1.7})");
            for (int i = 0; i < count; ++i) {
                const Mat3d turn = field.place(i).turn;
                EXPECT_AT(cross(turn.x, turn.y), turn.z, 1e-9);
                EXPECT_NEAR(length(turn.z), 1, 1e-9);
                const Vec3d corner = point_of(field, i, 0.5, 0.5);
                EXPECT_AT(corner, point_of(later, i, 0.5, 0.5), 1e-6);
                for (const Vec3d& way : {Vec3d{1, 0, 0}, Vec3d{-1, 0, 0}, Vec3d{0, 1, 0}}) {
                    double farthest = -1e9;
                    for (const Vec3f& point : field.view().extent) {
                        farthest = max(farthest, dot(vec_cast<double>(point), way) / unit);
                    }
                    EXPECT_LT(dot(corner, way), farthest + 0.2);
                }
            }
        }
    }
}

TEST(Field, BiasScalesCurvature) {
    Field field =
        field_of(bent + R"(, "layout": "sweep", "sheets": [{}, {}, {}, {}, {"bias": 0.5}])");
    for (int i = 1; i < 5; ++i) {
        const double curvature = i == 4 ? 0.5 : i / 4.0;
        EXPECT_NEAR(point_of(field, i, 0.5).z, (1 - std::cos(curvature / 2)) / curvature, 1e-9);
    }
    EXPECT_NEAR(point_of(field, 0, 0.5).z, 0, 1e-9);
}

TEST(Field, CreasesBendItsSheets) {
    Field field = field_of(R"("layout": "sheet", "count": 1,
        "paper": {"memory": {"creases": [{"angle": 90, "offset": 0, "depth": 30}]}})");
    const Vec3d flap = point_of(field, 0, 0, 0.5) - point_of(field, 0, 0, 0.25);
    EXPECT_NEAR(std::atan2(flap.z, flap.y), pi / 6, 1e-9);
    EXPECT_EQ(field.view().sheets[0].creases.size(), 1);
}

TEST(Field, PanelsStayHingedAndPagesOnTheirSpine) {
    Field screen =
        field_of(R"("layout": "accordion", "sheets": [{}, {"aspect": 1.5}, {}, {"aspect": 0.4}])");
    for (int i = 1; i < 4; ++i) {
        EXPECT_AT(point_of(screen, i - 1, 0.5, -0.5), point_of(screen, i, -0.5, -0.5), 1e-9);
    }
    Field book = field_of(bent + R"(, "layout": {"type": "book", "lift": 0, "split": 0.25})");
    for (int i = 0; i < 12; ++i) {
        EXPECT_AT(point_of(book, i, i < 3 ? 0.5 : -0.5), point_of(book, 0, 0.5), 1e-9);
    }
}

// No edge of one mesh passes through a triangle of another.
TEST(Field, BentSheetsThatOverlapDoNotCross) {
    for (const std::string layout : {"fan", "spread", "pile"}) {
        Field field = field_of(bent + R"(, "count": 5, "layout": ")" + layout + '"');
        std::vector<PaperSurface> meshes;
        for (const FieldSheetView& sheet : field.view().sheets)
            meshes.push_back(surface_of(sheet, 8));
        int crossings = 0;
        for (const PaperSurface& a : meshes) {
            for (const PaperSurface& b : meshes) {
                for (std::size_t k = 0; &a != &b && k < a.triangles.size(); ++k) {
                    const Vec3d from = vec_cast<double>(a.vertices[a.triangles[k][0]].position);
                    const Vec3d to = vec_cast<double>(a.vertices[a.triangles[k][2]].position);
                    for (const auto& [p, q, r] : b.triangles) {
                        const auto hit = ray_meets(from, to - from,
                                                   {b.vertices[p].position, b.vertices[q].position,
                                                    b.vertices[r].position});
                        crossings += hit && hit->distance < 1 ? 1 : 0;
                    }
                }
            }
        }
        EXPECT_EQ(crossings, 0) << layout;
    }
}

TEST(Field, SheetsEnterInTurnAndThenSleep) {
    Field rest = field_of(R"("count": 4, "motion": "none")");
    for (const std::string type : {"rise", "scatter"}) {
        Field field = field_of(
            R"("count": 4, "motion": "none", "entrance": {"stagger": 0.25, "duration": 0.5, "type": ")" +
            type + "\"}");
        play(field, 0.8);
        EXPECT_AT(point_of(field, 1, 0.5, 0.5), point_of(rest, 1, 0.5, 0.5), 1e-12);
        EXPECT_GT(length(point_of(field, 3) - point_of(rest, 3)), 0.1);
        EXPECT_FALSE(field.asleep());
        play(field, 0.5);
        EXPECT_EQ(field.state_hash(), rest.state_hash());
        EXPECT_FALSE(field.step(0.01));
    }
}

TEST(Field, ADragCarriesTheRingsFrontWithItAndItCoasts) {
    Field field = field_of(R"("motion": "drag")");
    EXPECT_TRUE(field.asleep());
    for (int step = 0; step < 60; ++step) {
        field.drag(0.001);
        field.step(0.01);
    }
    const double turns = 0.06 / (2 * pi * 2.6 * unit);
    EXPECT_NEAR(field.phase(), turns, 1e-12);
    EXPECT_GT(point_of(field, 0).x, 0.28);
    field.let_go();
    play(field, 8);
    EXPECT_NEAR(field.phase(), 2 * turns, 1e-4);  // 0.6 s more at the same speed
    EXPECT_TRUE(field.asleep());

    Field fixed = field_of(R"("motion": "none")");
    fixed.drag(1);
    EXPECT_EQ(fixed.phase(), 0);
}

TEST(Field, ABlendNeverJumpsEvenWhenInterruptedOrRestored) {
    const auto spec = [](const std::string& layout) {
        return field_scene(bent + R"(, "motion": "none", "count": 12, "layout": ")" + layout + '"')
            .field;
    };
    Field field(spec("ring"));
    Field restored(spec("pile"));
    const auto glide = [&](const char* layout, int steps) {
        std::vector<Vec3d> before;
        for (int i = 0; i < 12; ++i) before.push_back(point_of(field, i, 0.5, 0.5));
        field.change(spec(layout));
        for (int step = 0; step < steps; ++step, field.step(0.005)) {
            for (int i = 0; i < 12; ++i) {
                const Vec3d now = point_of(field, i, 0.5, 0.5);
                ASSERT_LT(length(now - std::exchange(before[i], now)), step == 0 ? 1e-9 : 0.2);
            }
        }
    };
    glide("wall", 100);
    glide("pile", 90);
    Archive saving;
    field.keep(saving);
    const Bytes bytes = saving.take();
    Archive loading(bytes);
    restored.keep(loading);
    EXPECT_EQ(restored.state_hash(), field.state_hash());
    EXPECT_NE(field.state_hash(), Field(spec("pile")).state_hash());
    play(field, 0.46);
    EXPECT_EQ(field.state_hash(), Field(spec("pile")).state_hash());
}

TEST(Field, ARayFindsTheNearestSheetAsItIsBent) {
    Field field = field_of(bent + R"(, "count": 4, "layout": {"type": "ring", "tiltDeg": 0})");
    const Vec3d origin = Vec3d{std::sin(0.4), 0.3, 10} * unit;
    const std::optional<FieldHit> hit = field.pick(origin, {0, 0, -unit});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->sheet, 0);
    EXPECT_NEAR(hit->at[0] / unit, 0.4, 1e-3);
    EXPECT_NEAR(hit->at[1] / unit, 0.3, 1e-3);
    EXPECT_NEAR(hit->distance, 10 - 2.6 - (1 - std::cos(0.4)), 1e-3);
    EXPECT_EQ(field.pick(origin, {0, 0, -1}, 0)->sheet, 2);
    field.set_touch(0, {.hidden = true});
    EXPECT_EQ(field.pick(origin, {0, 0, -1})->sheet, 2);
    EXPECT_FALSE(field.pick({0.3, 0, 2}, {0, 0, -1}));
    EXPECT_THROW(field.set_touch(4, {}), std::out_of_range);
}

TEST(Field, StampsPeelOutwardAndTearFromTheirNeighbours) {
    Field field = field_of(R"("layout": {"type": "sheet", "rows": 2, "columns": 2},
        "paper": {"base": "postage-stamp", "behavior": {"progress": 0.4}})");
    for (int i = 0; i < 4; ++i) {
        const double across = i % 2 == 0 ? -0.5 : 0.5;
        const double up = i < 2 ? 0.5 : -0.5;
        EXPECT_GT(point_of(field, i, across, up).z, 0.02);
        EXPECT_NEAR(point_of(field, i, -across, -up).z, 0, 1e-12);
    }
    field.set_touch(0, {.torn = true});
    std::vector<int> torn;  // top is 1, right 2, bottom 4 and left 8
    for (const FieldSheetView& sheet : field.view().sheets) torn.push_back(sheet.torn);
    EXPECT_EQ(torn, (std::vector{2 + 4, 8, 1, 0, 0}));
}

}  // namespace
}  // namespace tatter::test
