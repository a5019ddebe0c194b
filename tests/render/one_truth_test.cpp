// Picking, coverage, shadows and the presence view agree about the holes of a torn sheet.
#include <gtest/gtest.h>

#include "render/radiance.hpp"
#include "render/sheets.hpp"
#include "world/scenes.hpp"

namespace tatter {
namespace {

constexpr int side = 180;
constexpr double view_side = 0.085;  // m, at the sheet
constexpr double height = 5;         // m, of the camera, and then of the light

using Cover = std::vector<float>;  // from 0 in a hole to 1

Cover picked(const Lattice& lattice, const Surface& sheet) {
    const Picker picker(lattice, sheet);
    const auto place = [](int pixel) { return (((pixel + 0.5) / side) - 0.5) * view_side; };
    Cover cover;
    for (int i = 0; i < side * side; ++i)
        cover.push_back(
            picker.cast({0, 0, height}, {place(i % side), -place(i / side), -height}) ? 1 : 0);
    return cover;
}

Cover drawn(Renderer& renderer, const Surface& sheet, View view) {
    const std::vector<std::uint8_t> bytes = renderer.render({0, {&sheet}}, view);
    Cover cover;
    for (std::size_t i = 0; i < bytes.size(); i += 4) {
        const bool shown = view == View::final || bytes[i] + bytes[i + 1] > 0;
        cover.push_back(shown ? static_cast<float>(bytes[i + 3]) / 255 : 0);
    }
    return cover;
}

// The light takes the camera's place. The camera goes behind the sheet, and sees its shadow on a
// screen, pixel for pixel.
Cover shadowed(const Surface& sheet) {
    constexpr double behind = 0.5;
    Surface screen = flat_sheet(30);
    screen.weave.warp = {Weave::ecru};
    shift(screen, {0, 0, -behind});
    Scene scene;
    scene.camera = camera_over({0, 0, -behind}, view_side * (height + behind) / height, 0.25);
    scene.lights = {{{0, 0, height}, {1, 1, 1}, 1, 0}, {.irradiance = 0}, {}, {}};
    Renderer renderer(shared_device(), {side, side}, scene);
    const Radiance open = Radiance::of(side, renderer.render({0, {&screen}}));
    const Radiance shaded = Radiance::of(side, renderer.render({0, {&screen, &sheet}}));
    Cover cover;
    for (int i = 0; i < side * side; ++i)
        cover.push_back(1 - (shaded.pixels[i].y / open.pixels[i].y));
    return cover;
}

struct Agreement {
    int holes = 0;  // pixels well inside one
    int solids = 0;
    int disputed = 0;
};

// Wherever the first is all hole or all material for two pixels around, the second must agree. A
// tuft that is about half air may count as either.
Agreement compare(const Cover& first, const Cover& second) {
    Agreement found;
    for (int y = 2; y < side - 2; ++y) {
        for (int x = 2; x < side - 2; ++x) {
            float least = 1;
            float most = 0;
            float other = 0;
            for (int i = 0; i < 25; ++i) {
                const int pixel = ((y + (i / 5) - 2) * side) + x + (i % 5) - 2;
                least = min(least, first[pixel]);
                most = max(most, first[pixel]);
                other += second[pixel] / 25;
            }
            found.holes += most < 0.1f ? 1 : 0;
            found.solids += least > 0.9f ? 1 : 0;
            found.disputed +=
                (most < 0.1f && other > 0.6f) || (least > 0.9f && other < 0.4f) ? 1 : 0;
        }
    }
    return found;
}

TEST(OneTruth, PickingCoverageShadowAndPresenceAgreeAboutEveryHole) {
    World world(test::small_tear(), test::on(Backend::cpu, 1));
    test::run_until(world, 0.35);
    ASSERT_GT(test::first_sheet(world).broken_picks, 20);
    const Surface& sheet = world.surface(0);

    Scene scene;
    scene.camera = camera_over({0, 0, 0}, view_side, height);
    Renderer renderer(shared_device(), {side, side, true}, scene);
    const std::array<std::pair<const char*, Cover>, 4> covers = {
        {{"picking", picked(world.sheet(0).lattice(), sheet)},
         {"coverage", drawn(renderer, sheet, View::final)},
         {"presence", drawn(renderer, sheet, View::presence)},
         {"shadow", shadowed(sheet)}}};
    for (const auto& [name, cover] : covers) {
        for (const auto& [other_name, other] : covers) {
            const Agreement found = compare(cover, other);
            EXPECT_GT(found.holes, 1000) << name;
            EXPECT_GT(found.solids, 1000) << name;
            EXPECT_EQ(found.disputed, 0) << name << " against " << other_name;
        }
    }

    // The comparison does notice a hole that is out by a span.
    Surface moved = sheet;
    shift(moved, {0.0034f, 0, 0});
    EXPECT_GT(compare(covers[0].second, drawn(renderer, moved, View::final)).disputed, 20);
}

}  // namespace
}  // namespace tatter
