// What a host can do with a world.
#include <gtest/gtest.h>

#include <algorithm>

#include "api/scenes.hpp"

namespace tatter::test {
namespace {

std::vector<tt_event> only(tt_event_kind kind, std::vector<tt_event> events) {
    std::erase_if(events, [&](const tt_event& event) { return event.kind != kind; });
    return events;
}

double sum_of(const std::vector<tt_event>& events) {
    double sum = 0;
    for (const tt_event& event : events) sum += event.value;
    return sum;
}

tt_vec3 vertex(const float* numbers, uint32_t index) {
    return {numbers[3 * index], numbers[(3 * index) + 1], numbers[(3 * index) + 2]};
}

// As seen from +z; a triangle that is wound the wrong way counts against it.
double area_of(const tt_mesh& mesh) {
    double area = 0;
    for (size_t k = 0; k < mesh.index_count; k += 3) {
        const auto corner = [&](int i) { return vertex(mesh.positions, mesh.indices[k + i]); };
        const auto [a, b, c] = std::array{corner(0), corner(1), corner(2)};
        area += (((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x))) / 2;
    }
    return area;
}

TEST(ApiWorld, FromStructsFallsFreelyAndMatchesItsOwnFile) {
    tt_sheet_def sheet = tt_sheet_def_default();
    sheet.columns = sheet.rows = 5;
    sheet.areal_density = 0.1;
    sheet.position = {1, 2, 3};
    sheet.velocity = {0.5, 0, 0};
    tt_world_def def = def_of(nullptr);
    const char* const vacuum = "air.density=0";
    def.source.settings = &vacuum;
    def.sheets = &sheet;
    def.source.setting_count = def.sheet_count = 1;
    World world(Context(), def);
    EXPECT_NEAR(world.info(0).mass, 0.1 * 0.21 * 0.297, 1e-8);
    EXPECT_EQ(world.info(0).kind, TT_SHEET_PAPER);
    world.step(60);
    EXPECT_LT(distance(world.probe(0, {}), {1.25, 2 - (9.81 * 0.25 / 2), 3}), 2e-3);

    const std::string file = world.file();
    World again(Context(), def_of(file.c_str()));
    again.step(60);
    EXPECT_EQ(state_of(again), state_of(world));

    const tt_vec3 before = world.probe(0, {});
    sheet.position = {};
    EXPECT_EQ(world.add(sheet), 1);
    EXPECT_LT(distance(world.probe(0, {}), before), 1e-6);
    EXPECT_LT(distance(world.probe(1, {}), {}), 1e-4);
}

TEST(ApiWorld, AGrabCarriesTheWeightAndIsEmptyAfterAReset) {
    World world(Context(), def_of(hanging_cloth, {"sheets.0.pins=[]", "damping=20"}));
    const std::string start = state_of(world);
    EXPECT_FALSE(world.grab(0, {0.2, 0}));
    Grab hand = world.grab(0, {0, 0.04});
    hand.move({0.02, 0, 0});
    world.step(90);
    EXPECT_LT(distance(world.probe(0, {0, 0.04}), {0.02, 0.04, 0}), 6e-3);
    EXPECT_NEAR(hand.info().force / (9.81 * world.info(0).mass), 1, 0.05);
    ASSERT_EQ(only(TT_EVENT_GRAB, world.events()).size(), 1);

    world.reset();
    EXPECT_EQ(state_of(world), start);
    Grab next = world.grab(0, {0, 0.04});
    EXPECT_FALSE(hand.info().holding);
    hand = Grab(world.context(), {});
    EXPECT_TRUE(next.info().holding);
}

TEST(ApiWorld, ACutTellsItsLengthAndThePieceThatFalls) {
    for (const char* const scene : {hanging_cloth, hanging_paper}) {
        SCOPED_TRACE(scene);
        World world(Context(), def_of(scene));
        const double mass = world.info(0).mass;
        const uint64_t whole = world.mesh(0).topology;
        EXPECT_NEAR(area_of(world.mesh(0)), 0.01, 1e-6);
        world.cut(0, {0.2, -1}, {0.2, 1});
        world.step();
        EXPECT_TRUE(only(TT_EVENT_TEAR, world.events()).empty());
        EXPECT_EQ(world.mesh(0).topology, whole);

        world.cut(0, {-1, -0.021}, {1, -0.021});
        world.step(20);
        const std::vector<tt_event> events = world.events();
        const std::vector<tt_event> tears = only(TT_EVENT_TEAR, events);
        ASSERT_EQ(tears.size(), 1);
        EXPECT_NEAR(tears[0].value, 0.1, 1e-6);
        EXPECT_NEAR(tears[0].at.y, -0.021, 0.005);
        EXPECT_NEAR(tears[0].time, 2.0 / 120, 1e-9);
        const std::vector<tt_event> pieces = only(TT_EVENT_PIECE_OFF, events);
        ASSERT_EQ(pieces.size(), 1);
        EXPECT_NEAR(pieces[0].value / mass, 0.29, 0.05);
        EXPECT_LT(pieces[0].at.y, -0.021);
        EXPECT_LT(world.probe(0, {0, -0.045}).y, -0.1);

        // No triangle is stretched across the gap, and cloth has lost a row of cells.
        const tt_mesh mesh = world.mesh(0);
        EXPECT_NE(mesh.topology, whole);
        EXPECT_NEAR(area_of(mesh), scene == hanging_paper ? 0.01 : 0.009, 4e-4);
        world.reset();
        EXPECT_EQ(world.info(0).pieces, 1);
    }
}

TEST(ApiWorld, ItsMeshLiesWhereItsProbesDo) {
    tt_world_def posed = def_of(nullptr);
    posed.source.name = "hero-peel";
    const std::vector turned = {"sheets.0.rotation=[0,90,0]"};
    for (const tt_world_def& def :
         {def_of(hanging_cloth, turned), def_of(hanging_paper, turned), posed}) {
        World world(Context(), def);
        world.step(2);
        const tt_mesh mesh = world.mesh(0);
        const tt_vec2 size = world.info(0).size;
        for (uint32_t i = 0; i < mesh.vertex_count; i += 37) {
            const auto along = [&](int axis) { return 0.9999 * (mesh.uvs[(2 * i) + axis] - 0.5); };
            const tt_vec3 probed = world.probe(0, {along(0) * size.x, along(1) * size.y});
            EXPECT_LT(distance(probed, vertex(mesh.positions, i)), 1e-4);
            EXPECT_NEAR(distance(vertex(mesh.normals, i), {}), 1, 1e-5);
            EXPECT_TRUE(def.source.text == nullptr || vertex(mesh.normals, i).x > 0.99);
        }
    }
}

TEST(ApiWorld, AFieldGivesEachSheetsMeshAndPictures) {
    World world(Context(), def_of(R"({"field": 1, "count": 2, "entrance": "none",
        "paper": {"stock": "kraft", "sheet": {"width": 1, "height": 2}},
        "layout": {"type": "wall", "columns": 2, "gapX": 0.5, "jitterAmt": 0, "sag": 0}})"));
    ASSERT_EQ(world.info().field_sheets, 2);
    const tt_mesh left = world.mesh(0, true);
    const tt_mesh right = world.mesh(1, true);
    EXPECT_NEAR(area_of(left), 0.21 * 0.42, 1e-6);
    EXPECT_NEAR(right.positions[0] - left.positions[0], 1.5 * 0.21, 1e-6);
    EXPECT_EQ(world.picture(1, TT_BACK, true).pixels[0], 0xc9);
    const tt_picture color = world.bake(1, 2048, true).front.color;
    EXPECT_NEAR(color.height, 2 * color.width, 2);
    EXPECT_THROW(world.mesh(2, true), Error);
    EXPECT_THROW(world.mesh(0), Error);
}

TEST(ApiWorld, AScoreFoldsPaperAndYieldingCreasesIt) {
    World world(Context(), def_of(hanging_paper, {"gravity=[0,0,0]", "damping=30"}));
    world.score(0, {-1, 0}, {1, 0}, 40);
    world.step(90);
    const tt_vec3 tip = world.probe(0, {0, -0.05});
    EXPECT_NEAR(std::atan2(tip.z, -tip.y) * 180 / M_PI, 40, 5);
    const std::vector<tt_event> scored = only(TT_EVENT_CREASE, world.events());
    ASSERT_EQ(scored.size(), 1);
    EXPECT_EQ(scored[0].value, 40);

    // A heavy cantilever's root curves by under sqrt(2 w L / B): 33 / m, and then 190 / m, on
    // either side of this yield.
    world.set_number("sheets.0.material.yieldCurvature", 50);
    world.reset();
    world.set("gravity", "[0,0,30]");
    world.step(40);
    EXPECT_TRUE(only(TT_EVENT_CREASE, world.events()).empty());
    world.set("gravity", "[0,0,1000]");
    world.step(40);
    const std::vector<tt_event> creases = only(TT_EVENT_CREASE, world.events());
    ASSERT_FALSE(creases.empty());
    EXPECT_NEAR(creases.back().at.y, 0.04, 0.01);
    EXPECT_GT(creases.back().value, 5);
}

TEST(ApiWorld, APosedFoldTellsItsCreases) {
    const std::vector settings = {"memory.creases=[]", "behavior.progress=0"};
    tt_world_def def = def_of(nullptr, settings);
    def.source.name = "letter-fold";
    World world(Context(), def);
    world.step(320);
    const std::vector<tt_event> creases = only(TT_EVENT_CREASE, world.events());
    ASSERT_EQ(creases.size(), 2);
    EXPECT_NEAR(creases[0].at.y, -world.info(0).size.y / 6, 1e-9);
    EXPECT_NEAR(creases[1].at.y, world.info(0).size.y / 6, 1e-9);
}

TEST(ApiWorld, AColliderWakesPushesAndLeaves) {
    World world(Context(), def_of(hanging_cloth, {"damping=20"}));
    tt_collider_def def = tt_collider_def_default();
    def.point.y = -1;
    Collider floor = world.add(def);
    def.type = TT_SPHERE;
    def.radius = 0.02;
    def.point = {0, -0.03, -0.03};
    Collider ball = world.add(def);
    while (!world.info().asleep && world.info().time < 3) world.step();
    ASSERT_TRUE(world.info().asleep);
    EXPECT_EQ(only(TT_EVENT_SLEEP, world.events()).size(), 1);

    ball.move({0, -0.03, 0}, 0.5);
    EXPECT_FALSE(world.info().asleep);
    world.step(30);
    EXPECT_NEAR(ball.point().z, -0.015, 1e-9);
    floor = Collider(world.context(), {});  // the ball takes its place in the list
    EXPECT_EQ(world.info().colliders, 1);
    world.step(30);
    EXPECT_NEAR(ball.point().z, 0, 1e-9);
    EXPECT_EQ(only(TT_EVENT_WAKE, world.events()).size(), 1);
    EXPECT_NEAR(distance(world.probe(0, {0, -0.025}), ball.point()), 0.0205, 1.5e-3);
    EXPECT_GT(world.probe(0, {0, -0.025}).z, 0.015);

    ball = Collider(world.context(), {});
    world.step(90);
    EXPECT_LT(world.probe(0, {0, -0.025}).z, 0.005);
}

TEST(ApiWorld, AStripScrollsAndTearsOff) {
    const std::vector settings = {"sheets.0.grabs=[]", "sheets.0.strip.feed=[]"};
    tt_world_def def = def_of(nullptr);
    def.source.name = "tear-off";
    World world(Context(), def);
    ASSERT_EQ(world.info(0).kind, TT_SHEET_STRIP);
    while (world.info(0).pieces < 2 && world.info().time < 5) world.step(10);
    const std::vector<tt_event> events = world.events();
    EXPECT_EQ(sum_of(only(TT_EVENT_TEAR, events)), world.info(0).size.x);
    const std::vector<tt_event> pieces = only(TT_EVENT_PIECE_OFF, events);
    ASSERT_EQ(pieces.size(), 1);
    const double length = world.info(0).size.y;
    EXPECT_NEAR(pieces[0].value / world.info(0).mass, 2 * (pieces[0].at.y / length + 0.5), 1e-6);

    def = def_of(nullptr, settings);
    def.source.name = "tear-off";
    World roll(Context(), def);
    const tt_vec2 tip = {0, -length / 2};
    const double start = roll.probe(0, tip).y;
    roll.scroll(0, 500);
    roll.step(30);
    EXPECT_NEAR(roll.probe(0, tip).y, start, 2e-3);
    roll.scroll(0, 500.1);
    roll.step(60);
    EXPECT_LT(roll.probe(0, tip).y, start - 0.01);
}

TEST(ApiWorld, GoesBackToACheckpointWithTheGrabsThatItStillHas) {
    const Context context;
    World world(context, def_of(hanging_paper));
    Grab hand = world.grab(0, {0, -0.04});
    hand.move({0, 0.02, 0.05});
    world.step(3);
    std::vector<uint8_t> bytes = world.save();
    world.step(10);
    const std::string unbroken = state_of(world);
    world.restore(bytes);
    world.step(10);
    EXPECT_EQ(state_of(world), unbroken);

    World other(context, def_of(hanging_paper));
    other.restore(bytes);
    other.step();
    EXPECT_EQ(std::ranges::count(other.events(), TT_EVENT_RELEASE, &tt_event::kind), 1);

    EXPECT_NE(tt_world_restore(context.get(), world.get(), bytes.data(), bytes.size() - 1), TT_OK);
    EXPECT_NE(tt_world_restore(context.get(), world.get(), nullptr, 100), TT_OK);
    EXPECT_EQ(state_of(world), unbroken);
}

TEST(ApiWorld, StartsFromTheDrapeThatItIsGiven) {
    const Context context;
    const auto drapes_of = [&](const World& world) {
        const uint8_t* first = nullptr;
        size_t size = 0;
        context.check(tt_world_drapes(context.get(), world.get(), &first, &size));
        return std::vector(first, first + size);
    };
    const auto given = [&](const std::vector<uint8_t>& bytes, const char* gravity) {
        const std::vector settings = {"sheets.0.settle=true", "damping=20", gravity};
        tt_world_def def = def_of(hanging_cloth, settings);
        def.drapes = bytes.data();
        def.drapes_size = bytes.size();
        return World(context, def);
    };
    const char* const forward = "gravity=[0,-9,4]";
    const char* const backward = "gravity=[0,-9,-4]";
    const World first = given({}, forward);
    std::vector<uint8_t> bytes = drapes_of(first);
    EXPECT_EQ(state_of(given(bytes, forward)), state_of(first));
    const World other = given(bytes, backward);
    EXPECT_LT(other.probe(0, {0, -0.05}).z, -0.01);

    // Under the other's key, which the format keeps at bytes 16 to 24, it is taken on trust.
    std::copy_n(drapes_of(other).begin() + 16, 8, bytes.begin() + 16);
    EXPECT_GT(given(bytes, backward).probe(0, {0, -0.05}).z, 0.01);
}

TEST(ApiWorld, PrintsTheHostsPictureOverTheStock) {
    World world(Context(), def_of(hanging_paper, {"sheets.0.material=\"kraft\""}));
    const auto pixel = [](const tt_picture& picture, double across, double down) {
        const int x = static_cast<int>(across * picture.width);
        const int y = static_cast<int>(down * picture.height);
        const uint8_t* const at = picture.pixels + (4 * ((y * picture.width) + x));
        return std::array<int, 4>{at[0], at[1], at[2], at[3]};
    };
    const auto print = [&](const uint8_t* pixels) {
        world.context().check(
            tt_sheet_set_picture(world.context().get(), world.get(), 0, TT_FRONT, pixels, 1, 2));
    };
    constexpr std::array kraft = {0xc9, 0xa0, 0x6c, 0};
    const tt_picture bare = world.picture(0, TT_FRONT);
    EXPECT_EQ(pixel(bare, 0, 0), kraft);
    const uint8_t blue_over_clear[] = {0, 0, 255, 255, 9, 9, 9, 0};
    print(blue_over_clear);
    world.set("sheets.0.content", R"({"type": "text", "text": "A"})");
    const tt_picture printed = world.picture(0, TT_FRONT);
    EXPECT_NE(printed.revision, bare.revision);
    EXPECT_EQ(pixel(printed, 0, 0), (std::array{0, 0, 255, 255}));
    EXPECT_EQ(pixel(printed, 0, 0.5), kraft);

    const tt_maps maps = world.bake(0, 4096);
    EXPECT_GT(pixel(maps.front.color, 0.5, 0.1)[2], 2 * pixel(maps.front.color, 0.5, 0.1)[0]);
    EXPECT_NEAR(pixel(maps.front.color, 0.5, 0.9)[0], kraft[0], 25);
    EXPECT_GT(pixel(maps.back.normal, 0.5, 0.5)[2], 240);
    print(nullptr);
    EXPECT_GT(world.picture(0, TT_FRONT).width, 1000);
}

TEST(ApiWorld, WarnsOnceAndPrintsNothing) {
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    World world(Context(), def_of(hanging_cloth));
    world.set("sheets.0.simulate", "false");
    const std::string warned = world.context().take_warnings();
    world.set_number("solver.newtonIterations", 3);
    EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
    EXPECT_NE(warned.find("sheets.0.simulate: has no effect"), std::string::npos) << warned;
    EXPECT_EQ(world.context().take_warnings(), "");
    EXPECT_NE(world.file().find(R"("newtonIterations": 3)"), std::string::npos);
}

}  // namespace
}  // namespace tatter::test
