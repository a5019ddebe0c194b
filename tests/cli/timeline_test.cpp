#include "timeline.hpp"

#include <gtest/gtest.h>

#include <random>

namespace tatter::cli {
namespace {

TEST(Timeline, HasAFrameAtEachEnd) {
    EXPECT_EQ((Timeline{0, 1.0 / 120, 30}.frames()), 1);
    EXPECT_EQ((Timeline{0.1, 1.0 / 120, 30}.frames()), 4);
    const Timeline clip = {4, 0.008333333, 30};
    EXPECT_EQ(clip.steps(), 480);
    EXPECT_EQ(clip.frames(), 121);
    EXPECT_EQ(clip.step_of(45), 180);
}

TEST(Timeline, AtAnyRateFramesShowTheNearestStepAndEndOnTheLast) {
    std::mt19937 random(5);
    std::uniform_real_distribution exponent(-1.0, 1.0);
    for (int trial = 0; trial < 300; ++trial) {
        const auto around = [&](double value) { return value * std::pow(20, exponent(random)); };
        const Timeline clip = {around(0.2), around(0.01), around(30)};
        EXPECT_EQ(clip.step_of(0), 0);
        EXPECT_EQ(clip.step_of(clip.frames() - 1), clip.steps());
        for (std::int64_t frame = 1; frame < clip.frames(); ++frame) {
            const double time = std::min(static_cast<double>(frame) / clip.fps, clip.seconds);
            ASSERT_NEAR(static_cast<double>(clip.step_of(frame)), time / clip.timestep, 0.501);
        }
    }
}

TEST(Preview, ShrinksWithMoreFramesAndGrowsWithMoreCores) {
    EXPECT_EQ(preview_size(3, 1), full_size);
    EXPECT_LT(preview_size(121, 2).width, full_size.width);
    EXPECT_LT(preview_size(1000, 2).width, preview_size(121, 2).width);
    EXPECT_GT(preview_size(121, 16).width, preview_size(121, 2).width);
    for (std::int64_t frames = 2; frames < 100'000; frames += 1 + (frames / 8)) {
        const PictureSize size = preview_size(frames, 2);
        EXPECT_EQ(size.width * 9, size.height * 16);
        EXPECT_EQ(size.height % 2, 0);
        const PictureSize upright = preview_size(frames, 2, upright_size);
        EXPECT_EQ(upright.width * 5, upright.height * 4);
        EXPECT_EQ((upright.width % 2) + (upright.height % 2), 0);
    }
}

}  // namespace
}  // namespace tatter::cli
