// Stage files, and the worlds that they make.
#include "stage/stage.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "field/field.hpp"
#include "math/archive.hpp"
#include "scene/field_spec.hpp"
#include "scene/load.hpp"
#include "stage/hung_banner.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "world/world.hpp"

namespace tatter::test {
namespace {

using Settings = std::vector<std::string>;

// Two pairs of banners, 12 m apart, on a straight walk of 24 m.
Scene small_hall(const Settings& settings = {}) {
    return parse_scene(R"({"path": {"points": [[0, 12], [0, -12]]}, "count": 4,
                           "layout": {"margin": 0, "breathe": 0, "rise": 0}})",
                       "hall.stage", settings);
}

void run(World& world, double seconds) {
    for (long i = std::lround(seconds / world.scene().timestep); i > 0; --i) world.step();
}

using Offsets = decltype(stage::Stir::offsets);

Offsets offsets_of(World& world, int banner) {
    for (const stage::Stir& stir : world.stage()->view().stirs) {
        if (stir.banner == banner) return stir.offsets;
    }
    return {};
}

float farthest(const Offsets& offsets, const Offsets& from = {}) {
    float most = 0;
    for (std::size_t i = 0; i < offsets.size(); ++i) most = max(most, length(offsets[i] - from[i]));
    return most;
}

TEST(StageFile, BadInputIsRefusedByName) {
    for (const auto& [setting, words] : std::vector<std::pair<std::string, Settings>>{
             {"count=201", {"count", "200"}},
             {"stage=2", {"stage", "1"}},
             {"path=zigzag", {"path.walk", "spiral"}},
             {"shot=crane", {"shot.shot", "follow"}},
             {"progress=1.5", {"progress", "0 to 1"}},
             {"path.points=[[1,1],[1,1]]", {"path.points", "0 m"}},
             {"path.points=[[0,0],[500,0],[0,500]]", {"path.points", "must be from 1 to"}},
             {"path.closed=true", {"path.closed", "three"}},
             {"paper.sheet.height=21", {"paper.sheet.height", "20"}},
             {"paper.sheet.width=0.01", {"paper.sheet.width", "0.1"}},
             {"paper.stock=silk", {"paper.stock", "vellum"}},
             {"stir.banners=25", {"stir.banners", "24"}}}) {
        EXPECT_TRUE(mentions(message_of<InputError>([&] { small_hall({setting}); }), words));
    }
}

TEST(StageFile, EachPresetReadsBackFromWhatIsWrittenOfIt) {
    for (const auto& [name, count, width, height] : {std::tuple{"nave", 18, 1.5, 8.5},
                                                     {"procession", 28, 1.3, 9.5},
                                                     {"cloister", 24, 1.6, 7.5},
                                                     {"threshold", 10, 2.6, 10},
                                                     {"archive", 44, 0.85, 11},
                                                     {"ribbon", 8, 1.05, 9}}) {
        const SceneFile file = load_file({std::string("stage-") + name});
        EXPECT_TRUE(file.warnings.empty()) << name;
        EXPECT_EQ(count_of(*file.scene.field), count);
        EXPECT_NEAR(file.scene.field->papers[0].size[0], width, 1e-9);
        EXPECT_NEAR(file.scene.field->papers[0].size[1], height, 1e-9);
        for (const auto& written : {file.full, file.minimal}) {
            EXPECT_EQ(format_json(*parse_file(format_json(*written), {"copy.json"}).full),
                      format_json(*file.full));
        }
    }
}

TEST(StageFile, AFolderIsSharedOutAndWhatIsLeftOverIsAWarning) {
    const Scratch folder;
    for (const char* name : {"10.png", "2.png", "1.png"}) folder.write(name, "");
    SceneChoice choice = {"stage-nave"};
    choice.images = folder.folder();
    const SceneFile file = load_file(choice);
    EXPECT_EQ(count_of(*file.scene.field), 18);
    EXPECT_EQ(std::get<ImageContent>(file.scene.field->sheet(5).content->front.subject).src,
              folder / "10.png");
    choice.overrides = {"count=2", "figure.model=me.glb"};
    const Settings warnings = load_file(choice).warnings;
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_TRUE(mentions(warnings[0] + warnings[1], {"figure.model", "first 2 of 3"}));
}

TEST(Stage, TheClockWalksAtTheFiguresSpeedAndLoopsInTheDark) {
    World world(small_hall({"stir.enabled=false"}), {});
    run(world, 5);
    EXPECT_NEAR(world.stage()->view().walker.z, 12 - (5 * 1.2), 1e-6);
    EXPECT_EQ(world.stage()->view().daylight, 1);
    run(world, 15);
    EXPECT_LT(world.stage()->view().daylight, 0.01);
    run(world, 2);
    EXPECT_NEAR(world.stage()->progress(), 0.1, 1e-6);

    world.change(small_hall({"stir.enabled=false", "motion.loop=false"}));
    run(world, 19);
    EXPECT_EQ(world.stage()->progress(), 1);
    EXPECT_TRUE(world.stage()->asleep());
}

TEST(Stage, TheViewerTakesOverFromTheClockAndTheHostFromBoth) {
    World world(small_hall({"stir.enabled=false"}), {});
    stage::Stage& stage = *world.stage();
    stage.walk_by(6);
    run(world, 5);
    EXPECT_DOUBLE_EQ(stage.progress(), 0.25);
    EXPECT_TRUE(stage.asleep());
    stage.set_pace(-1);
    run(world, 1);
    stage.set_pace(0);
    run(world, 4);
    EXPECT_NEAR(stage.progress(), (6 - (1.6 * 1.2)) / 24, 0.02);

    stage.walk_to(3);
    run(world, 6);
    const StageView& view = stage.view();
    EXPECT_NEAR(view.camera.position.value_or(Triple{})[2] - view.banners[3].centre.z, 0.9 * 8.5,
                0.2);
    const double there = stage.progress();
    stage.walk_to_next(-1);
    run(world, 6);
    EXPECT_NEAR(stage.progress(), there - 0.5, 0.01);

    world.change(small_hall({"stir.enabled=false", "progress=0.75"}));
    EXPECT_EQ(world.stage()->progress(), 0.75);
    world.stage()->walk_by(3);
    run(world, 1);
    EXPECT_EQ(world.stage()->progress(), 0.75);

    // The banners are laid out again only if their own keys change.
    const FieldSpec* const banners = &world.field()->spec();
    world.change(small_hall({"progress=0.8", "shot=low"}));
    EXPECT_EQ(&world.field()->spec(), banners);
    world.change(small_hall({"layout.hover=2"}));
    EXPECT_NEAR(world.stage()->view().banners[0].centre.y, 2 + (8.5 / 2), 1e-9);
}

TEST(Stage, EveryShotHasTheWalkerInView) {
    for (const std::string shot : {"follow", "lead", "low", "wide"}) {
        for (const std::string walk : {"straight", "bend", "ess", "ring", "spiral"}) {
            World world(small_hall({"shot=" + shot, "path=" + walk, "progress=0.4"}), {});
            const StageView& view = world.stage()->view();
            const Vec3d eye = to_vec(view.camera.position.value_or(Triple{}));
            const Vec3d aim = normalized(to_vec(view.camera.target.value_or(Triple{})) - eye);
            EXPECT_GT(dot(normalized(view.walker + Vec3d{0, 1, 0} - eye), aim),
                      std::cos(view.camera.field_of_view * std::numbers::pi / 360))
                << shot << " " << walk;
        }
    }
}

TEST(Stirring, ABannerMovesOnlyWhenTheWalkerPassesAndNeverPops) {
    World world(small_hall({"motion.loop=false"}), {});
    float most = 0;
    Offsets before = {};
    for (int step = 0; step < 60 * 14; ++step) {
        world.step();
        const Offsets now = offsets_of(world, 0);
        const double past = 6 - world.stage()->view().walker.z;
        ASSERT_TRUE(farthest(now) == 0 || (past > -4 && past < 10)) << past;
        // Nothing outruns the air, which is slower than the walker.
        ASSERT_LT(farthest(now, before), 0.6 / 60) << past;
        ASSERT_LT(length(now.back()), 1e-6f);
        most = max(most, farthest(now));
        before = now;
    }
    EXPECT_GT(most, 0.05);

    World airless(small_hall({"stir.air=0"}), {});
    run(airless, 6);
    EXPECT_EQ(airless.stage()->view().stirs.size(), 2);
    EXPECT_LT(farthest(offsets_of(airless, 0)), 1e-3);
}

TEST(Stirring, TheFigurePushesThroughBannersThatHangInItsWay) {
    World world(small_hall({"stir.air=0", "showFigure=true", "layout.aisle=0.1"}), {});
    float most = 0;
    for (int step = 0; step < 60 * 8; ++step) {
        world.step();
        const StageView& view = world.stage()->view();
        const stage::BannerPlace& place = view.banners[0];
        const Offsets offsets = offsets_of(world, 0);
        most = max(most, farthest(offsets));
        for (int node = 0; node < std::ssize(offsets); ++node) {
            const int row = node / stage::stir_columns;
            const Vec3d point =
                place.point(place.size[0] *
                                ((node % stage::stir_columns / (stage::stir_columns - 1.0)) - 0.5),
                            place.size[1] * ((row / (stage::stir_rows - 1.0)) - 0.5)) +
                vec_cast<double>(offsets[node]);
            const Vec3d spine = view.walker + Vec3d{0, clamp(point.y, 0.3, 1.5), 0};
            ASSERT_GT(length(point - spine), 0.22) << step;
        }
    }
    EXPECT_GT(most, 0.15);
    // Any farther, and the foot of a banner of 8.5 m would be over its head.
    EXPECT_LT(most, std::sqrt(2 * 8.5 * 1.75));
}

// With its foot at a slope s, a hanging sheet's weight w holds a pressure p = w s.
TEST(Stirring, ASteadyDraughtHoldsABannerOutByItsDrag) {
    const MaterialSpec vellum = small_hall().field->papers[0].material;
    stage::HungBanner banner(vellum, {0.5, 2}, {.half = {}, .radius = 0.1f}, Backend::cpu);
    const auto blown = [&](double speed) {
        for (int step = 0; step < 400; ++step)
            banner.step(0.05, {{Vec3d{0, 0, speed}, Vec3d{0, 0, speed}}, 1.2}, {{0, -9, 0}, {}});
        const std::vector<Vec3f> positions = banner.positions();
        return (positions[2].z - positions[2 + stage::stir_columns].z) /
               (2.0 / (stage::stir_rows - 1));
    };
    const double pressure = (0.5 * 1.2 * 1.2 * square(0.3)) + (vellum.air_drag * 0.3);
    const double slope = pressure / (vellum.areal_density * 9.81);
    EXPECT_NEAR(blown(0.3), slope, 0.15 * slope);
}

TEST(Stirring, ItSleepsAfterTheWalkerStopsAndResumesExactlyFromACheckpoint) {
    World world(small_hall(), {});
    run(world, 5);
    Archive saving;
    world.stage()->keep(saving);
    const Bytes bytes = saving.take();
    run(world, 1);
    const std::uint64_t hash = world.stage()->state_hash();

    World other(small_hall(), {});
    Archive loading(bytes);
    other.stage()->keep(loading);
    run(other, 1);
    EXPECT_EQ(other.stage()->state_hash(), hash);

    world.stage()->walk_by(0);
    run(world, 18);
    EXPECT_TRUE(world.stage()->asleep());
    EXPECT_TRUE(world.stage()->view().stirs.empty());
    world.reset();
    run(world, 6);
    EXPECT_EQ(world.stage()->state_hash(), hash);
}

}  // namespace
}  // namespace tatter::test
