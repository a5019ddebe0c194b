// Pictures of a stage.
#include <gtest/gtest.h>

#include "render/renderer.hpp"
#include "render/shared_device.hpp"
#include "scene/load.hpp"
#include "sheet/field_artwork.hpp"
#include "stage/stage.hpp"
#include "world/world.hpp"

namespace tatter::test {
namespace {

constexpr PictureSpec picture = {128, 96};

using Pixels = std::vector<std::uint8_t>;

// One test, since compiling the shaders is most of its time.
TEST(Hall, ItsPartsShowWhereTheyStand) {
    const auto hall = [](std::vector<std::string> settings) {
        settings.insert(settings.begin(), {"progress=0.25", "grade.grain=0"});
        return parse_scene(R"({"count": 2, "layout": {"rise": 0}, "room": {"windows": 0}})",
                           "hall.stage", settings);
    };
    World world(hall({}), {});
    Renderer renderer(shared_device(), picture, world.scene());
    Revisions revisions;
    const auto shot = [&](const std::vector<std::string>& settings) {
        world.change(hall(settings));
        ++revisions.look;
        renderer.follow(world.scene(), revisions, [] { return Artwork(); });
        return renderer.render(world.snapshot());
    };
    const auto green = [&](const Pixels& pixels, const Vec3d& point) -> int {
        const render::Viewer& eye = renderer.eye(world.snapshot());
        const Vec3f offset = vec_cast<float>(point) - eye.origin;
        const float depth = dot(offset, eye.z);
        const auto x = static_cast<int>((1 + (dot(offset, eye.x) / depth)) * picture.width / 2);
        const auto y = static_cast<int>((1 - (dot(offset, eye.y) / depth)) * picture.height / 2);
        return pixels.at((4 * ((y * picture.width) + x)) + 1);
    };
    const Vec3d source = {0, 2.5, -19};
    const Vec3d chest = {0, 1.2, 4.5};
    const Vec3d banner = world.stage()->view().banners[0].point(0, -1);
    const Vec3d void_beside = banner + Vec3d{-3.2, 0, 0};
    const Vec3d mirror_image = {0, -2.5, -19};

    const Pixels plain = shot({});
    EXPECT_GT(green(plain, source), 230);
    EXPECT_GT(green(plain, banner), green(plain, void_beside) + 80);
    EXPECT_GT(green(plain, mirror_image), green(shot({"ground.polish=0"}), mirror_image) + 40);
    EXPECT_LT(green(shot({"source.enabled=false"}), source), 150);
    EXPECT_LT(green(shot({"showFigure=true"}), chest), green(plain, chest) - 100);
    EXPECT_LT(green(shot({"paper.surface.translucency=0"}), banner), green(plain, banner) - 50);
    EXPECT_LT(green(shot({"fog.shafts=0"}), {0, 8, -4}), green(plain, {0, 8, -4}) - 5);
    EXPECT_NE(shot({"grade.depth=1"}), plain);
    EXPECT_EQ(shot({}), plain);

    // An offset from the solver takes the banner with it.
    Snapshot snapshot = world.snapshot();
    StageView stirred = *snapshot.stage;
    stirred.stirs.emplace_back().offsets.fill({-3.2f, 0, 0});
    snapshot.stage = &stirred;
    const Pixels moved = renderer.render(snapshot);
    EXPECT_GT(green(moved, void_beside), green(plain, void_beside) + 60);
    EXPECT_LT(green(moved, banner), green(plain, banner) - 20);

    // Black ink stays black where a pixel covers a hand's breadth of paper.
    Artwork inked;
    inked.field = std::make_shared<FieldArtwork>(FieldArtwork{{{1, 1, {0, 0, 0, 255}}}, {{0, -1}}});
    ++revisions.artwork;
    renderer.follow(world.scene(), revisions, [&] { return inked; });
    EXPECT_LT(green(shot({"light.haze=0", "grade.bloom=0"}), banner), 20);
}

}  // namespace
}  // namespace tatter::test
