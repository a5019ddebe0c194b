// Settling a drape, and the cache of settled ones.
#include <gtest/gtest.h>

#include <fstream>

#include "support/scratch.hpp"
#include "world/drape_cache.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

class DrapeCache : public testing::Test {
protected:
    struct Start {
        bool settled = false;
        std::uint64_t hash = 0;
    };

    DrapeCache() { scene.sheets[0].settle = true; }

    Start start() const {
        Start result;
        WorldOptions options;
        options.cache_folder = folder;
        options.on_settling = [&](double) { result.settled = true; };
        result.hash = World(scene, options).report().state_hash;
        return result;
    }

    std::filesystem::path only_file() const {
        return std::filesystem::directory_iterator(folder)->path();
    }

    void expect_settled_anew(const Start& first) const {
        const Start again = start();
        EXPECT_TRUE(again.settled);
        EXPECT_EQ(again.hash, first.hash);
        EXPECT_FALSE(start().settled);
    }

    Scratch scratch;
    std::filesystem::path folder = scratch / "drapes";
    Scene scene = small_tear();
};

TEST_F(DrapeCache, GivesTheSameStartWithoutSettling) {
    const Start first = start();
    EXPECT_TRUE(first.settled);
    scene.sheets[0].grabs.clear();  // no part of the mechanics
    const Start second = start();
    EXPECT_FALSE(second.settled);
    EXPECT_EQ(second.hash, first.hash);
}

TEST_F(DrapeCache, IsSettledAnewWhenDamaged) {
    const Start first = start();
    // In the magic, the version, the node count, the mechanics, the flag and a position.
    for (const int offset : {0, 8, 12, 16, 24, 1000}) {
        std::fstream file(only_file(), std::ios::binary | std::ios::in | std::ios::out);
        const int byte = file.seekg(offset).get();
        file.seekp(offset).put(static_cast<char>(byte ^ 1)).flush();
        expect_settled_anew(first);
    }
    for (const int size : {0, 500, 100000}) {
        std::filesystem::resize_file(only_file(), size);
        expect_settled_anew(first);
    }
}

TEST_F(DrapeCache, IsSettledAnewWhenANodeIsFarAwayDespiteTheChecksum) {
    const Start first = start();
    Drape drape = decode_drapes(test::read_file(only_file())).at(0);
    drape.positions[7].x = 1e9f;
    save_drape(folder, drape);
    expect_settled_anew(first);
}

TEST_F(DrapeCache, IsStaleWhenTheMechanicsChange) {
    const Start first = start();
    const std::filesystem::path old = only_file();
    std::filesystem::rename(old, scratch / "old");
    scene.sheets[0].material.bending[0] *= 2;
    const Start stiffer = start();
    EXPECT_NE(stiffer.hash, first.hash);
    EXPECT_NE(only_file(), old);
    std::filesystem::rename(scratch / "old", only_file());
    expect_settled_anew(stiffer);
}

TEST_F(DrapeCache, IsStaleWhenTheWeaveOrThePictureOfWearChanges) {
    SheetSpec& sheet = scene.sheets[0];
    sheet.size = {0.04, 0.04};
    const auto picture = [](std::uint8_t corner) {
        return std::make_shared<WearMap>(WearMap{2, 2, {0, 0, 0, corner}});
    };
    sheet.wear.map = picture(100);
    start();
    sheet.wear.map = picture(100);
    EXPECT_FALSE(start().settled);
    sheet.wear.map = picture(101);
    EXPECT_TRUE(start().settled);
    sheet.material.weave = {"10", "01"};
    EXPECT_TRUE(start().settled);
    sheet.material.weft_threads.sizes = {0.8, 1.2};
    EXPECT_TRUE(start().settled);
}

TEST_F(DrapeCache, NeedNotBeWritable) {
    const Start first = start();
    folder = only_file() / "inside-a-file";
    EXPECT_EQ(start().hash, first.hash);
}

TEST(Frame, HoldsTwoRowsCompressedAndShearedWhileTheRestBuckles) {
    Scene scene = small_tear();
    scene.gravity = {0, 0, 0};
    scene.sheets[0].wear.amount = 0;
    scene.sheets[0].grabs.clear();
    World world(scene, {});
    const auto relief = [&] {
        float most = 0;
        for (const SurfaceNode& node : world.surface(0).nodes)
            most = max(most, abs(node.position.z));
        return most;
    };
    const float seeded = relief();
    EXPECT_GT(seeded, 0);
    EXPECT_LE(seeded, 0.0025f);
    run_until(world, 0.3);
    EXPECT_GT(relief(), 0.0007f);  // a flat sheet would have none
    const Lattice& lattice = world.sheet(0).lattice();
    for (int node = 0; node < lattice.count(); ++node) {
        const auto [x, y] = lattice.rest(node);
        const auto inset = [&](int axis) {
            return min(lattice.place(node, axis),
                       lattice.nodes[axis] - 1 - lattice.place(node, axis));
        };
        const Vec3d framed = {(0.975 * x) + (0.06 * y), 1.002 * y, 0};
        const double off = length(vec_cast<double>(world.surface(0).nodes[node].position) - framed);
        EXPECT_EQ(off < 1e-7, min(inset(0), inset(1)) < 2) << node;
    }
}

TEST(Settling, BreaksNothingUnderALoadThatThenTears) {
    Scene scene = swatch(0.02, 0.04);
    scene.gravity = {0, -1000, 0};
    SheetSpec& sheet = scene.sheets[0];
    sheet.material.warp.strength = 0.002;  // two fifths of the weight on a warp
    sheet.pins = {side(sheet, 1, 1)};
    sheet.settle = true;
    World world(scene, {});
    EXPECT_EQ(first_sheet(world).broken_warps, 0);
    EXPECT_NEAR(world.probe(0, {0, -0.02}).y, -0.02, 1e-4);
    EXPECT_LT(world.probe(0, {0, -0.02}).y, -0.02 - 5e-6);
    run_until(world, 0.1);
    EXPECT_GT(first_sheet(world).broken_warps, 0);
}

TEST(Settling, GivesUpAfter420StepsOnASheetThatNeverRests) {
    Scene scene = swatch(0.02, 0.02);
    scene.gravity = {0, -9.81, 0};
    scene.sheets[0].settle = true;
    int steps = 0;
    WorldOptions options;
    options.on_settling = [&](double progress) { steps += progress < 1 ? 1 : 0; };
    const World world(scene, options);
    EXPECT_EQ(steps, 420);
    EXPECT_FALSE(world.asleep());
}

}  // namespace
}  // namespace tatter::test
