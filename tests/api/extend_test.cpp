// Scenes as text, and what a host adds to their words.
#include <gtest/gtest.h>

#include "api/scenes.hpp"

namespace tatter::test {
namespace {

// z = depth x^2, and a second option that must not be mistaken for the first.
void trough(void* /*user*/, const tt_shaping* shaping, const tt_vec2* /*uv*/, tt_vec3* position) {
    position->z += (shaping->options[0] * position->x * position->x) + shaping->options[1];
}

// Its top half folds forward through a right angle, and the whole moves along x with time.
void hinge(void* /*user*/, const tt_shaping* shaping, tt_stack* stack) {
    tt_stack_add(stack, "fold");
    tt_stack_set_number(stack, "foldAngle", 90 * shaping->options[0]);
    tt_stack_set_number(stack, "radius", shaping->options[1]);
    tt_stack_move(stack, {}, {shaping->time, 0, 0});
}

class Extend : public testing::Test {
protected:
    void SetUp() override {
        deformer.name = "trough";
        deformer.options = depth;
        deformer.option_count = behavior.option_count = 2;
        deformer.deform = trough;
        context.check(tt_register_deformer(tt, &deformer));
        behavior.name = "hinge";
        behavior.options = progress;
        behavior.animated = true;
        behavior.expand = hinge;
        context.check(tt_register_behavior(tt, &behavior));
    }

    static tt_world_def paper(const char* text) {
        tt_world_def def = def_of(text);
        def.source.name = "sheet.paper";
        return def;
    }

    template <class Function, class... Arguments>
    std::string text_of(Function function, Arguments... arguments) {
        const char* text = nullptr;
        context.check(function(tt, arguments..., &text));
        return text;
    }

    static constexpr double unit = 0.21;
    Context context;
    tt_context* tt = context.get();
    tt_option depth[2] = {{"depth", 0.5, -4, 4, "How hollow it is."}, {"lift", 0, -1, 1, nullptr}};
    tt_option progress[2] = {{"progress", 0, 0, 1, nullptr}, {"radius", 0.005, 0, 1, nullptr}};
    tt_deformer_def deformer = tt_deformer_def_default();
    tt_behavior_def behavior = tt_behavior_def_default();
};

TEST_F(Extend, ADeformerGivesItsShapeAndItsNormals) {
    World world(context, paper(R"({"deformers": [{"type": "trough"}]})"));
    EXPECT_NEAR(world.probe(0, {0.4 * unit, 0}).z, 0.5 * 0.16 * unit, 1e-9);
    world.set_number("deformers.0.options.depth", 2);
    const tt_mesh mesh = world.mesh(0);
    ASSERT_GE(mesh.vertex_count, 49 * 49);
    for (size_t i = 0; i < 3 * mesh.vertex_count; i += 3 * 17) {
        const double x = mesh.positions[i] / unit;
        EXPECT_NEAR(mesh.positions[i + 2] / unit, 2 * x * x, 1e-5);
        EXPECT_NEAR(mesh.normals[i] / mesh.normals[i + 2], -4 * x, 1e-4);
    }
    EXPECT_EQ(tt_world_set_number(tt, world.get(), "deformers.0.options.depth", 5), TT_BAD_INPUT);
    EXPECT_STREQ(tt_error_path(tt), "deformers.0.options.depth");
}

TEST_F(Extend, ALayoutPlacesAFieldsSheets) {
    const auto stairs = [](void*, const tt_arranging* sheet, tt_place* place) {
        place->position = {sheet->sheet * sheet->size.x, sheet->sheet * sheet->options[0], 0};
        place->rotation.z = 90;
    };
    const tt_layout_def layout = {"stairs", nullptr, depth, 1, stairs, nullptr};
    context.check(tt_register_layout(tt, &layout));
    EXPECT_EQ(tt_register_layout(tt, &layout), TT_BAD_INPUT);
    const World world(context, def_of(R"({"field": 1, "entrance": "none",
                                          "layout": {"type": "stairs", "depth": 2}})"));
    tt_mesh mesh;
    context.check(tt_sheet_mesh(tt, world.get(), 3, true, &mesh));
    // Its top left corner.
    EXPECT_NEAR(mesh.positions[0] / unit, 3 - 0.7, 1e-5);
    EXPECT_NEAR(mesh.positions[1] / unit, 6 - 0.5, 1e-5);
}

TEST_F(Extend, ADeformerRunsAmongOthersAndOverASimulation) {
    const char* const stack =
        R"(sheets.0.deformers=[{"type": "trough", "options": {"depth": 0, "lift": 0.5}},
        {"type": "fold", "options": {"offset": 1}}, {"type": "trough", "options": {"depth": 4}}])";
    World world(context, def_of(hanging_cloth, {stack}));
    world.step(2);
    EXPECT_NEAR(world.probe(0, {0.05, 0}).z, 0.5 + (4 * 0.05 * 0.05), 1e-4);
}

TEST_F(Extend, ABehaviorPlays) {
    World world(context, paper(R"({"behavior": {"type": "hinge"}})"));
    const tt_vec2 top = {0, 0.5 * unit};
    EXPECT_LT(distance(world.probe(0, top), {0, top.y, 0}), 1e-9);
    world.step(240);
    EXPECT_LT(distance(world.probe(0, top), {2 * unit, 0, top.y}), 0.005 * unit);
}

TEST_F(Extend, AMistakeInACallbackFailsTheCallThatNeededIt) {
    tt_world made;
    tt_world_def def = paper(R"({"behavior": {"type": "hinge", "radius": 1}})");
    EXPECT_EQ(tt_world_create(tt, &def, &made), TT_BAD_INPUT);
    EXPECT_NE(std::string(tt_error(tt)).find("hinge: deformers.0.options.radius"),
              std::string::npos);

    World lid(context, paper(R"({"behavior": {"type": "hinge"}})"));
    EXPECT_THROW(lid.set_number("behavior.radius", 1), Error);
    EXPECT_NO_THROW(lid.reset());

    struct Meddler {
        tt_context* tt;
        tt_world world;
        tt_status answer;
    } meddler = {tt, {}, TT_OK};
    deformer.name = "meddler";
    deformer.user = &meddler;
    deformer.deform = [](void* user, const tt_shaping*, const tt_vec2*, tt_vec3* position) {
        auto& own = *static_cast<Meddler*>(user);
        own.answer = tt_world_destroy(own.tt, own.world);
        position->y = std::nan("");
    };
    context.check(tt_register_deformer(tt, &deformer));
    World world(context, paper(R"({"deformers": [{"type": "meddler"}]})"));
    meddler.world = world.get();
    EXPECT_THROW(world.mesh(0), Error);
    EXPECT_STREQ(tt_error(tt), "the deformer meddler gave a position that is not finite");
    EXPECT_EQ(meddler.answer, TT_BAD_INPUT);
    world.set("deformers", "[]");
    EXPECT_GT(world.mesh(0).index_count, 0);
}

TEST_F(Extend, NamesAreReservedAndBelongToOneContext) {
    const auto refused = [&](tt_status status, const char* path) {
        EXPECT_EQ(status, TT_BAD_INPUT);
        EXPECT_STREQ(tt_error_path(tt), path);
    };
    const tt_world_def def = paper(R"({"behavior": {"type": "hinge"}})");
    for (const char* const name : {"curl", "trough", "", "a.b"}) {
        deformer.name = name;
        refused(tt_register_deformer(tt, &deformer), "name");
    }
    behavior.name = "peel";
    refused(tt_register_behavior(tt, &behavior), "name");
    refused(tt_register_preset(tt, "denim", nullptr, &def.source), "name");
    behavior.name = "other";
    behavior.duration = std::nan("");
    refused(tt_register_behavior(tt, &behavior), "duration");
    progress[1].high = INFINITY;
    refused(tt_register_behavior(tt, &behavior), "options.high");
    EXPECT_THROW(World(Context(), def), Error);
    EXPECT_NE(text_of(tt_schema, "paper").find("How hollow it is."), std::string::npos);
}

TEST_F(Extend, APresetIsListedLoadedAndMergedOver) {
    tt_source source = paper(R"({"stock": "kraft", "behavior": {"type": "hinge"}})").source;
    context.check(tt_register_preset(tt, "lid", "A lid shuts.", &source));
    EXPECT_NE(text_of(tt_presets).find("A lid shuts."), std::string::npos);
    EXPECT_EQ(World(context, "lid").info(0).kind, TT_SHEET_POSED);
    source.text = R"({"sheet": {"width": 2}, "behavior": {"radius": 0.1}})";
    source.preset = "lid";
    EXPECT_EQ(text_of(tt_describe, &source),
              "A sheet of kraft paper, 420 x 294 mm, playing hinge.");
    const std::string least = text_of(tt_check, &source, TT_WITHOUT_DEFAULTS);
    EXPECT_NE(least.find(R"("radius": 0.1)"), std::string::npos);
    EXPECT_EQ(least.find("progress"), std::string::npos);
    EXPECT_NE(text_of(tt_check, &source, TT_WITH_DEFAULTS).find("progress"), std::string::npos);
}

TEST_F(Extend, EveryPresetHasALineAndAStripItsLimit) {
    const std::string list = text_of(tt_presets);
    const std::string key = R"("name": ")";
    tt_source source = tt_source_default();
    int count = 0;
    for (size_t at = list.find(key); at != std::string::npos; at = list.find(key, at), ++count) {
        at += key.size();
        const std::string name = list.substr(at, list.find('"', at) - at);
        source.name = name.c_str();
        const std::string line = text_of(tt_describe, &source);
        EXPECT_TRUE(line.size() > 12 && line.ends_with('.') && line.find('\n') == std::string::npos)
            << line;
    }
    EXPECT_GT(count, 30);
    double length = 0;
    source = paper(R"({"physics": {"type": "strip", "perforation": 0.6}})").source;
    context.check(tt_max_strip_length(tt, &source, &length));
    EXPECT_NEAR(length, 16.44, 0.005);
}

}  // namespace
}  // namespace tatter::test
