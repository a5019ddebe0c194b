// A renderer that follows a live scene draws what a new one would.
#include <gtest/gtest.h>

#include "render/paper_shot.hpp"

namespace tatter {
namespace {

TEST(Following, DrawsAsANewRendererWouldAndCompilesNothingAgain) {
    Shot shot(R"({"surface": {"aging": 0.2}})");
    shot.picture = {64, 64};
    shot.artwork.sheets = {{halves({200, 0, 0, 255}, {0, 0, 200, 255}), {}}};
    Renderer live = shot.renderer();
    std::vector<std::uint8_t> last = shot.take(live).bytes;
    const std::size_t pipelines = shared_device()->render_pipeline_count();

    Revisions revisions;
    int paintings = 0;
    const auto expect_followed = [&](const char* change) {
        live.follow(shot.scene, revisions, [&] {
            ++paintings;
            return shot.artwork;
        });
        const std::vector<std::uint8_t> now = shot.take(live).bytes;
        EXPECT_TRUE(now != last) << change;
        EXPECT_TRUE(now == shot.take().bytes) << change;
        last = now;
    };

    shot.aim({0.2, 0, 0}, 1.5f, {0.6, 0, 0.8});
    ++revisions.camera;
    expect_followed("camera");
    shot.scene.camera.exposure = 0.6;
    ++revisions.camera;
    expect_followed("exposure");
    shot.scene.staging->lighting = Rig::window;
    ++revisions.look;
    expect_followed("rig");
    shot.scene.sheets[0].finish.aging = 0.9;
    ++revisions.look;
    expect_followed("finish");
    shot.artwork.sheets[0].front = halves({0, 200, 0, 255}, {9, 9, 9, 255});
    ++revisions.artwork;
    expect_followed("artwork");
    shot.picture = {80, 48};
    live.resize(shot.picture);
    expect_followed("size");
    shot.scene.sheets[0].seed = 7;
    ++revisions.cast;
    expect_followed("cast");
    EXPECT_EQ(shared_device()->render_pipeline_count(), pipelines);
    EXPECT_EQ(paintings, 1);

    // These two need shaders of their own.
    shot.scene.sheets[0].finish.deckle = Deckle{};
    ++revisions.look;
    expect_followed("edge");
    shot.scene.staging->backdrop.emplace().color = "#aa3300";
    ++revisions.look;
    expect_followed("backdrop");
    shot.scene.staging->backdrop->color = "#0033aa";
    ++revisions.look;
    expect_followed("backdrop's colour");

    EXPECT_THROW(live.resize({0, 10}), gpu::Unsuitable);
    EXPECT_TRUE(shot.take(live).bytes == last);
}

}  // namespace
}  // namespace tatter
