// The lab's quick runs. Each reading meets its aim, or is a miss that docs/accuracy.md publishes.
#include "lab/lab.hpp"

#include <gtest/gtest.h>

#include <map>

#include "lab/elastica.hpp"
#include "scene/load.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

using lab::Aim;

// With the range past which each would have grown worse.
const std::map<std::string, Aim> published_misses = {
    {"paper, second over first", Aim::within(0.035, 6.26689)},
    {"cloth, second over first", Aim::within(0.035, 6.26689)},
    {"paper, change of momentum", Aim::at_most(250)},
    {"cloth, change of momentum", Aim::at_most(250)},
    {"paper, of spin as it springs open", Aim::at_most(20)},
    {"cloth, of spin as it springs open", Aim::at_most(500)},
    {"paper on itself, slide at 30", Aim::within(0.05, 0.65715)},
    {"office-paper, at its peaks", Aim::between(0.32, 0.65)},
    {"office-paper, mean", Aim::between(0.1, 0.48)},
};

lab::Plan quick_plan(std::string_view experiment) {
    lab::Plan plan;
    plan.only = {std::string(experiment)};
    plan.quick = true;
    plan.backend.threads = 1;
    return plan;
}

class Lab : public testing::TestWithParam<const char*> {};

TEST_P(Lab, MeetsItsAims) {
    const lab::Results results = lab::run(quick_plan(GetParam()));
    ASSERT_EQ(results.findings.size(), 1U);
    ASSERT_FALSE(results.findings[0].readings.empty());
    for (lab::Reading reading : results.findings[0].readings) {
        if (published_misses.contains(reading.name))
            reading.aim = published_misses.at(reading.name);
        EXPECT_TRUE(reading.passed()) << reading.name << "\n" << lab::table_of(results);
    }
}

INSTANTIATE_TEST_SUITE_P(Quick, Lab,
                         testing::Values("cantilever", "peirce", "buckling", "frequency",
                                         "catenary", "free-fall", "momentum", "incline", "capstan",
                                         "roll", "flat-fall", "strip", "tear", "drape", "material"),
                         [](const auto& test) {
                             std::string name = test.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST(Elastica, AgreesWithTabulatedSolutions) {
    for (const auto& [weight, slope] :
         {Pair{0.1, 0.0124996}, {1, 0.1245618}, {10, 1.066802}, {100, 5.888105}, {1000, 21.33544}})
        EXPECT_NEAR(lab::elastica_drop_over_reach(weight) / slope, 1, 1e-4) << weight;
}

TEST(LabScenes, TakeOverridesAndRunAsFilesToTheSameAnswer) {
    lab::Plan plan = quick_plan("flat-fall");
    plan.overrides = {"air.density=2.4"};
    std::vector<std::string> files;
    plan.on_scene = [&](const std::string&, const std::string& text) { files.push_back(text); };
    const lab::Reading reading = lab::run(plan).findings[0].readings[0];
    EXPECT_FALSE(reading.passed());
    EXPECT_NEAR(*reading.measured[0] / *reading.aim.exact, std::sqrt(0.5), 0.01);

    World world(parse_scene(files.at(0), "saved.tatter"), on(Backend::cpu, 1));
    run_until(world, world.scene().seconds);
    EXPECT_NEAR(-velocity_of(world, 0).y, *reading.measured[0], 1e-6);
}

}  // namespace
}  // namespace tatter::test
