#include <gtest/gtest.h>

#include <algorithm>

#include "render/paper_shot.hpp"

namespace tatter {
namespace {

constexpr float root_half = std::numbers::sqrt2_v<float> / 2;
constexpr Vec3f across_diagonal = {root_half, root_half, 0};
constexpr Vec3f along_diagonal = {-root_half, root_half, 0};

// The mean byte on a line at 45 degrees, this far from the middle.
float on_diagonal(const Photo& photo, float offset, float from, float to, int channel = 1) {
    const Vec3f middle = across_diagonal * offset;
    return mean_of(
        photo.along(middle + (along_diagonal * from), middle + (along_diagonal * to), channel));
}

// A valley's normals lean toward its line from both sides. This is where they change over.
float valley_offset(const Photo& normals, float near, float from, float to) {
    constexpr float step = 0.0005f;
    const auto lean = [&](int i) {
        return on_diagonal(normals, near + (step * static_cast<float>(i)), from, to, 0);
    };
    int steepest = 0;
    for (int i = -60; i <= 60; ++i) {
        if (lean(i - 6) - lean(i + 6) > lean(steepest - 6) - lean(steepest + 6)) steepest = i;
    }
    return near + (step * static_cast<float>(steepest));
}

// Measured in UV, it would lie at 51 degrees.
TEST(Crease, At45DegreesIsDrawnAt45WhereTheMeshBends) {
    Shot shot(R"({"sheet": {"width": 1.2, "height": 1.5}, "surface": {"grain": 0},
                  "memory": {"creases": [{"angle": 45, "offset": 0.1, "depth": 12}]}})");
    shot.picture = {500, 500};
    shot.aim({0, 0, 0}, 0.6f);
    Renderer renderer = shot.renderer();
    const Photo both = shot.take(renderer, View::normals);
    const float first = valley_offset(both, 0.11f, -0.5f, -0.4f);
    const float last = valley_offset(both, 0.11f, 0.4f, 0.5f);
    EXPECT_NEAR(std::atan2(last - first, 0.9f) * 180 / std::numbers::pi, 0, 0.2);

    // The mesh's hinge, by its own vertices: where half of the 12 degrees is turned.
    std::vector<float> hinge;
    for (const PaperVertex& vertex : shot.paper.vertices) {
        const float degrees =
            std::acos(min(vertex.normal.z, 1.0f)) * 180 / std::numbers::pi_v<float>;
        if (abs(degrees - 6) < 3) hinge.push_back((vertex.at[0] + vertex.at[1]) * root_half / page);
    }
    ASSERT_FALSE(hinge.empty());
    EXPECT_NEAR((first + last) / 2, mean_of(hinge), 0.003);

    // And it is the shading that was found there, not the hinge itself.
    shot.paper.creases.clear();
    const Photo bent = shot.take(renderer, View::normals);
    const auto turn = [&](const Photo& normals) {
        return on_diagonal(normals, first - 0.003f, -0.4f, 0.4f, 0) -
               on_diagonal(normals, first + 0.003f, -0.4f, 0.4f, 0);
    };
    EXPECT_GT(turn(both), 4 * turn(bent));
}

TEST(Crease, GoesFromDarkToBrightAsTheLightSwingsAndIsARidgeFromBehind) {
    Shot shot(R"({"sheet": {"width": 1.2, "height": 1.5}, "surface": {"grain": 0}})");
    shot.paper.creases = {{{root_half, root_half}, 0, -0.7f}};
    shot.scene.staging->light.key = 1;  // which keeps it off the film's shoulder
    // The side of a valley toward +x faces -x.
    const auto flank_over_flat = [&](double direction, double side) {
        shot.key_only(direction, 0);
        shot.aim({0, 0, 0}, 0.25f, {0, 0, side});
        const Photo photo = shot.take();
        const auto mirror = static_cast<float>(side);
        const auto line = [&](float x) {
            return linear_of(mean_of(
                photo.along({mirror * (x - 0.1f), 0.1f, 0}, {mirror * (x + 0.1f), -0.1f, 0})));
        };
        return line(0.006f) / line(-0.12f);
    };
    EXPECT_LT(flank_over_flat(60, 1), 0.8f);
    EXPECT_GT(flank_over_flat(-60, 1), 1.2f);
    EXPECT_GT(flank_over_flat(120, -1), 1.2f);
}

TEST(Crease, FadesBelowAPixelWithoutCrawling) {
    Shot shot(R"({"sheet": {"width": 8, "height": 8}, "surface": {"grain": 0}})");
    shot.picture = {100, 100};
    // The least and the most that a crease leans the normal, as it moves across a pixel.
    const auto leans = [&](float half) {
        shot.aim({0, 0, 0}, half);
        Renderer renderer = shot.renderer();
        const auto row = [&] {
            return shot.take(renderer, View::normals).along({-half / 2, 0, 0}, {half / 2, 0, 0}, 0);
        };
        shot.paper.creases.clear();
        const std::vector<float> flat = row();
        std::vector<float> peaks;
        for (int quarter = 0; quarter < 4; ++quarter) {
            shot.paper.creases = {{{1, 0}, static_cast<float>(quarter) * half / 200 * page, 1}};
            const std::vector<float> creased = row();
            float peak = 0;
            for (std::size_t i = 0; i < flat.size(); ++i)
                peak = max(peak, abs(creased[i] - flat[i]));
            peaks.push_back(peak);
        }
        return std::ranges::minmax(peaks);
    };
    const float close = leans(0.1f).min;
    EXPECT_GT(close, 40);
    // A pixel is now four times as wide as the hinge.
    const auto far = leans(4);
    EXPECT_LT(far.max, close / 5);
    EXPECT_LE(far.max - far.min, 2);
}

TEST(Crease, AnyNumberAreDrawn) {
    Shot shot("{}");
    for (int i = 0; i < 40; ++i)
        shot.paper.creases.push_back({{1, 0}, (static_cast<float>(i) - 19.5f) * 0.02f * page, 1});
    shot.aim({0.39, 0, 0}, 0.05f);
    const Photo wear = shot.take(View::wear);
    EXPECT_GT(mean_of(wear.along({0, -0.04f, 0}, {0, 0.04f, 0}, 0)), 30);
    EXPECT_EQ(mean_of(wear.along({0.02f, -0.04f, 0}, {0.02f, 0.04f, 0}, 0)), 0);
}

TEST(Grain, KeepsItsSizeWhenTheSheetIsResized) {
    // How often the slope changes sign along a row and up a column, and how steep it is.
    const auto measure = [](const std::string& size) {
        Shot shot(R"({"surface": {"grain": 1}, "sheet": )" + size + "}");
        shot.aim({0, 0, 0}, 0.2f);
        const Photo normals = shot.take(View::normals);
        Vec3f sums;
        for (int line = 0; line < 200; ++line) {
            for (int i = 1; i < 200; ++i) {
                sums.x += (normals.byte(i, line, 0) > 127) != (normals.byte(i - 1, line, 0) > 127)
                              ? 1
                              : 0;
                sums.y += (normals.byte(line, i, 1) > 127) != (normals.byte(line, i - 1, 1) > 127)
                              ? 1
                              : 0;
                sums.z += abs(normals.byte(i, line, 0) - 127.5f);
            }
        }
        return sums / (200.0f * 199);
    };
    const Vec3f small = measure(R"({"width": 0.5, "height": 0.5})");
    const Vec3f large = measure(R"({"width": 1.2, "height": 9})");
    EXPECT_GT(small.x, 0.1f);
    EXPECT_GT(small.z, 3);
    EXPECT_NEAR(small.y / small.x, 1, 0.15f);
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(large[i] / small[i], 1, 0.03f);
}

TEST(Print, KeepsItsColoursInTheStudioAndIsFilteredInLinearLight) {
    Shot shot("{}");
    shot.artwork.sheets = {{halves({200, 60, 50, 255}, {34, 34, 34, 255}), {}}};
    const Photo colors = shot.take();
    for (const auto& [channel, printed] : {std::pair{0, 200}, {1, 60}, {2, 50}})
        EXPECT_NEAR(colors.at(-0.2f, 0, channel), printed, 10);
    EXPECT_NEAR(colors.at(0.2f, 0), 34, 10);

    // Black and white lines too fine to see reflect half the light, as a grey of 188 does.
    Bitmap& print = shot.artwork.sheets[0].front;
    print = {1024, 1024, {}};
    for (int i = 0; i < 1024 * 1024; ++i) {
        const std::uint8_t value = i % 1024 >= 512 ? 188 : 255 * (i % 2);
        print.pixels.insert(print.pixels.end(), {value, value, value, 0});
    }
    const Photo lines = shot.take();
    EXPECT_NEAR(mean_of(lines.along({-0.05f, -0.3f, 0}, {-0.05f, 0.3f, 0})),
                mean_of(lines.along({0.05f, -0.3f, 0}, {0.05f, 0.3f, 0})), 3);
}

// Half of a black print shows through, on the mirrored side, and 0.2 mm takes 6% of the rest.
TEST(Print, ShowsThroughABackThatIsNearlyAsWhite) {
    Shot shot(R"({"surface": {"showThrough": 0.5, "translucency": 0, "grain": 0},
                  "scene": {"light": {"key": 0, "studio": 0, "ambient": 1.5}}})");
    shot.artwork.sheets = {{halves({0, 0, 0, 255}, {255, 255, 255, 0}), {}}};
    const auto column = [](const Photo& photo, float x) {
        return linear_of(mean_of(photo.along({x, -0.5f, 0}, {x, 0.5f, 0})));
    };
    const float white = column(shot.take(), 0.2f);
    shot.aim({0, 0, 0}, 1, {0, 0, -1});
    const Photo back = shot.take();
    // The film takes off a little more than the surface reflects.
    EXPECT_NEAR(column(back, -0.2f) / white, 0.94f * linear_of(0xfa), 0.03f);
    EXPECT_NEAR(column(back, 0.2f) / column(back, -0.2f), 0.5f, 0.03f);
}

TEST(Translucency, PassesLightFromBehindInCloudsAndNotWhereThatIsShadowed) {
    // The top third is folded down behind the rest, clear of it.
    const std::string folded = R"("deformers": [{"type": "fold", "options":
        {"angle": 90, "offset": 0.1, "foldAngle": -180, "radius": 0.15}}]})";
    const auto backlit = [&](const std::string& translucency) {
        Shot shot(R"({"surface": {"translucency": )" + translucency + "}, " + folded);
        shot.key_only(180, 0);
        return shot.take();
    };
    const auto row = [](const Photo& photo, float y) {
        return photo.along({-0.4f, y, 0}, {0.4f, y, 0});
    };
    const Photo thin = backlit("0.8");
    EXPECT_GT(mean_of(row(thin, -0.6f)), 120);
    EXPECT_GT(deviation_of(row(thin, -0.6f)), 2);
    EXPECT_LT(linear_of(mean_of(row(thin, -0.1f))), 0.5f * linear_of(mean_of(row(thin, -0.6f))));
    EXPECT_LT(mean_of(row(backlit("0"), -0.6f)), 5);
}

// Two layers of opacity 0.62 pass 0.38 squared.
TEST(Vellum, IsSeenThroughLayerByLayer) {
    Shot shot(R"({"stock": "vellum", "deformers": [{"type": "fold", "options":
        {"angle": 90, "offset": 0.1, "foldAngle": 180, "radius": 0.1}}]})");
    shot.picture.transparent = true;
    const Photo photo = shot.take();
    EXPECT_NEAR(mean_of(photo.along({-0.4f, -0.55f, 0}, {0.4f, -0.55f, 0}, 3)) / 255, 0.62f, 0.02f);
    EXPECT_NEAR(mean_of(photo.along({-0.4f, -0.1f, 0}, {0.4f, -0.1f, 0}, 3)) / 255, 0.856f, 0.02f);
}

TEST(PaperViews, ShowPresenceAndTheMeshsStretch) {
    Shot shot("{}");
    for (PaperVertex& vertex : shot.paper.vertices) vertex.position.y *= 1.04f;
    Renderer renderer = shot.renderer();
    const Photo strain = shot.take(renderer, View::strain);
    EXPECT_NEAR(strain.at(0.1f, 0.1f, 1), 255, 3);
    EXPECT_NEAR(strain.at(0.1f, 0.1f, 2), 0, 3);
    const Photo presence = shot.take(renderer, View::presence);
    EXPECT_NEAR(mean_of(presence.along({0, -0.9f, 0}, {0, 0.9f, 0}, 0)) / 255 * 1.8f, 1.4f * 1.04f,
                0.005f);
}

}  // namespace
}  // namespace tatter
