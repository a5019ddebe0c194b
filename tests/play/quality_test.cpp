// Quality levels choose the resolution.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "play/report_text.hpp"
#include "play/shows.hpp"
#include "scene/quality.hpp"
#include "support/messages.hpp"
#include "world/capacity.hpp"

namespace tatter::test {
namespace {

using Counts = std::array<int, 2>;

constexpr const char* cloth_and_paper = R"({"tatter": 1, "sheets": [
    {"size": [0.62, 0.4]},
    {"size": [0.3, 0.4], "material": "printer"},
    {"size": [0.1, 0.1], "yarnsPerSpan": [9, 6]},
    {"size": [0.1, 0.1], "material": "printer", "grid": [13, 19]},
    {"size": [0.1, 0.1], "material": "printer", "simulate": false}
]})";

std::vector<Counts> resolutions(const Scene& scene) {
    std::vector<Counts> all;
    all.reserve(scene.sheets.size());
    for (const SheetSpec& sheet : scene.sheets)
        all.push_back(sheet.is_paper() ? sheet.grid.value_or(Counts()) : sheet.yarns_per_span);
    return all;
}

TEST(Quality, ChoosesOnlyWhatTheFileLeavesOpenUnlessAskedToRescale) {
    struct Case {
        Settings settings;
        std::vector<Counts> expected;
    };
    // At `medium`, 1,200 cells of this paper are 10 mm across.
    for (const Case& one : std::initializer_list<Case>{
             {{}, {{9, 6}, {}, {9, 6}, {13, 19}, {}}},
             {{"quality=lowest"}, {{24, 16}, {12, 16}, {9, 6}, {13, 19}, {}}},
             {{"quality=low"}, {{18, 12}, {16, 21}, {9, 6}, {13, 19}, {}}},
             {{"quality=medium"}, {{9, 6}, {31, 41}, {9, 6}, {13, 19}, {}}},
             {{"quality=high"}, {{6, 4}, {46, 61}, {9, 6}, {13, 19}, {}}},
             {{"quality=highest"}, {{3, 2}, {91, 121}, {9, 6}, {13, 19}, {}}},
             {{"quality=low", "quality.rescale=true"}, {{18, 12}, {16, 21}, {18, 12}, {7, 10}, {}}},
         }) {
        const SceneFile file = file_of(cloth_and_paper, one.settings);
        EXPECT_EQ(resolutions(file.scene), one.expected);
        EXPECT_EQ(file.warnings, Settings());
        for (const Json& copy : {*file.full, *file.minimal})
            EXPECT_EQ(resolutions(file_of(copy.dump().c_str()).scene), one.expected) << copy;
    }
}

TEST(Quality, MediumIsTheSimulationThatNoLevelGives) {
    for (const char* const name : {"pinned-sheet", "plain"}) {
        Played plain(preset(name));
        Played medium(preset(name, {"quality=medium"}));
        EXPECT_EQ(medium.until(0.01).hash(), plain.until(0.01).hash()) << name;
        EXPECT_EQ(plain.world().report().quality, "medium");
        EXPECT_LT(Played(preset(name, {"quality=low"})).sheet().nodes, 0.4 * plain.sheet().nodes);
    }
}

TEST(Quality, AutoIsTheFinestLevelThatFits) {
    const auto fitted = [](std::int64_t nodes, const Settings& settings = {"quality=auto"}) {
        Scene scene = preset("denim", settings).scene;
        fit_quality(scene, nodes);
        return std::pair(name_of(scene.quality.value_or(QualitySpec()).level),
                         scene.sheets[0].yarns_per_span[0]);
    };
    using Choice = std::pair<std::string_view, int>;
    EXPECT_EQ(fitted(1), Choice("lowest", 24));
    EXPECT_EQ(fitted(20'929), Choice("low", 18));
    EXPECT_EQ(fitted(20'930), Choice("medium", 9));
    EXPECT_EQ(fitted(200'000), Choice("highest", 3));
    EXPECT_EQ(fitted(200'000, {"quality=low"}), Choice("low", 18));
    // Any finer, and it would pass the limit of nodes in a sheet.
    EXPECT_EQ(fitted(1'000'000'000, {"quality=auto", "sheets.0.size=[2,2]"}), Choice("high", 6));

    EXPECT_LT(real_time_nodes({Backend::scalar}), real_time_nodes({Backend::cpu, 1}));
    EXPECT_LE(real_time_nodes({Backend::cpu, 1}), real_time_nodes({Backend::cpu, 2}));
    EXPECT_EQ(real_time_nodes({Backend::cpu, 1024}), real_time_nodes({Backend::cpu}));
}

TEST(Quality, AutoRunsExactlyAsTheLevelThatItReports) {
    Played chosen(file_of(ripped_cloth, {"quality=auto"}));
    const Json report = Json::parse(report_json(chosen.world().report(), Backend::cpu, {}));
    Played named(file_of(ripped_cloth, {"quality=" + report["quality"].get<std::string>()}));
    EXPECT_NE(report["quality"], "auto");
    EXPECT_LE(chosen.sheet().nodes, real_time_nodes({Backend::cpu, 1}));

    const Actor* const actor = &chosen.world().actor(0);
    chosen.set("camera.exposure=2");
    EXPECT_EQ(&chosen.world().actor(0), actor);
    EXPECT_EQ(chosen.until(0.07).hash(), named.until(0.07).hash());

    const int nodes = chosen.sheet().nodes;
    chosen.set("quality=lowest");
    EXPECT_LT(chosen.sheet().nodes, nodes);
    EXPECT_EQ(chosen.world().report().quality, "lowest");
}

TEST(Quality, SaysWhenItHasNoEffectOrPassesALimit) {
    const Settings warnings = file_of(hanging_note, {"quality=high"}).warnings;
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(mentions(warnings[0], {"no effect", "quality.rescale"}));
    EXPECT_TRUE(mentions(
        message_of<InputError>([] { preset("denim", {"sheets.0.size=[2,2]", "quality=highest"}); }),
        {"quality", "at highest", "nodes"}));
    EXPECT_TRUE(mentions(message_of<InputError>([] { preset("denim", {"quality=best"}); }),
                         {"quality", "lowest", "auto"}));
}

}  // namespace
}  // namespace tatter::test
