// Bad input gives an error that names it, and leaves the world as it was.
#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <limits>

#include "api/scenes.hpp"

namespace tatter::test {
namespace {

struct Handles {
    tt_world world;
    tt_grab grab;
    tt_collider collider;
};

// A world in mid-motion, with one handle of each kind.
struct Rig {
    explicit Rig(const Context& context)
        : world(context,
                def_of(hanging_paper, {R"(colliders=[{"type":"sphere","point":[0,0,-1]}])"})),
          hand(world.grab(0, {0.03, -0.04})) {
        context.check(tt_world_collider(context.get(), world.get(), 0, &ball));
        hand.move({0, 0.005, 0.01});
        world.step(3);
    }

    Handles handles() const { return {world.get(), hand.get(), ball}; }
    // Aims that are not yet acted on show only after further steps.
    std::string future() {
        world.step(3);
        tt_vec3 point;
        tt_collider_get_point(world.context().get(), ball, &point);
        return state_of(world) + world.file() + std::to_string(point.z) +
               std::to_string(world.picture(0, TT_FRONT).revision);
    }

    World world;
    Grab hand;
    tt_collider ball;
};

class Refusal : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(rig.future(), Rig(Context()).future()); }

    void expect(tt_status status, const std::string& path, tt_status wanted = TT_BAD_INPUT) {
        EXPECT_EQ(status, wanted) << path << ": " << tt_error(tt);
        EXPECT_EQ(tt_error_path(tt), path);
        EXPECT_NE(std::strstr(tt_error(tt), path.c_str()), nullptr) << tt_error(tt);
    }

    Context context;
    tt_context* tt = context.get();
    Rig rig{context};
    tt_world world = rig.world.get();
};

// Every call that takes one, with all its other arguments good.
std::vector<tt_status> call_with(tt_context* tt, const Handles& handles) {
    const auto [world, grab, collider] = handles;
    const tt_source source = def_of(hanging_cloth).source;
    const tt_sheet_def sheet = tt_sheet_def_default();
    const tt_collider_def solid = tt_collider_def_default();
    const uint8_t pixel[4] = {};
    tt_world_info world_info;
    tt_sheet_info sheet_info;
    tt_grab_info grab_info;
    const char* text;
    const uint8_t* bytes;
    const tt_event* events;
    size_t size;
    tt_vec3 point;
    tt_mesh mesh;
    tt_picture picture;
    tt_maps maps;
    tt_hit hit;
    tt_recording recording;
    const tt_export_def clip = tt_export_def_default();
    const tt_ray ray = {{0, 0, 1}, {0, 0, -1}};
    Handles made = {{}, {1}, {1}};
    const std::vector statuses = {
        tt_world_step(tt, world, 1),
        tt_world_update(tt, world, 1),
        tt_world_reset(tt, world),
        tt_world_get_info(tt, world, &world_info),
        tt_world_report(tt, world, &text),
        tt_world_drapes(tt, world, &bytes, &size),
        tt_world_set(tt, world, "damping", "1"),
        tt_world_set_number(tt, world, "damping", 1),
        tt_world_load(tt, world, &source),
        tt_world_file(tt, world, TT_WITH_DEFAULTS, &text),
        tt_world_events(tt, world, &events, &size),
        tt_world_repaint(tt, world),
        tt_world_collider(tt, world, 0, &made.collider),
        tt_sheet_create(tt, world, &sheet, nullptr),
        tt_sheet_get_info(tt, world, 0, &sheet_info),
        tt_sheet_scroll(tt, world, 0, 1),
        tt_sheet_score(tt, world, 0, {-1, 0}, {1, 0}, 20),
        tt_sheet_cut(tt, world, 0, {-1, 0}, {1, 0}),
        tt_sheet_probe(tt, world, 0, {}, &point),
        tt_sheet_mesh(tt, world, 0, false, &mesh),
        tt_sheet_picture(tt, world, 0, false, TT_FRONT, &picture),
        tt_sheet_bake(tt, world, 0, false, 0, &maps),
        tt_sheet_set_picture(tt, world, 0, TT_FRONT, pixel, 1, 1),
        tt_collider_create(tt, world, &solid, &made.collider),
        tt_collider_move(tt, collider, {}, 0),
        tt_collider_get_point(tt, collider, &point),
        tt_collider_destroy(tt, collider),
        tt_grab_create(tt, world, 0, {}, &made.grab),
        tt_grab_move(tt, grab, {}),
        tt_grab_get_info(tt, grab, &grab_info),
        tt_grab_release(tt, grab),
        tt_world_pick(tt, world, ray, &hit),
        tt_world_pointer(tt, world, 0, TT_POINTER_DOWN, ray, nullptr),
        tt_world_wheel(tt, world, 1, nullptr),
        tt_world_key(tt, world, tt_key{}, true, nullptr),
        tt_world_recording(tt, world, &text),
        tt_sheet_handle(tt, world, 0, &point),
        tt_sheet_set_state(tt, world, 0, false, "rest"),
        tt_sheet_get_state(tt, world, 0, false, &text),
        tt_world_export_glb(tt, world, &clip, &bytes, &size),
        tt_recording_create(tt, world, &recording),
        tt_world_destroy(tt, world),
    };
    EXPECT_TRUE(tt == nullptr || (made.grab.bits == 0 && made.collider.bits == 0));
    return statuses;
}

TEST_F(Refusal, OfNullStaleForeignAndMistypedHandles) {
    const auto refused = [](tt_context* in, const Handles& handles, const char* why) {
        const std::vector<tt_status> statuses = call_with(in, handles);
        EXPECT_EQ(statuses, std::vector(statuses.size(), TT_BAD_HANDLE)) << why;
        EXPECT_STREQ(tt_error(in), why);
    };
    const Handles good = rig.handles();
    const Handles stale = Rig(context).handles();
    const Rig later(context);      // which takes the memory of the last
    const Rig foreign{Context()};  // whose serial numbers are those of `good`
    refused(tt, {}, "world: is null");
    refused(tt, stale, "world: has been destroyed");
    refused(tt, foreign.handles(), "world: was not made by this context");
    refused(tt, {{good.grab.bits}, {good.collider.bits}, {good.world.bits}},
            "world: is another kind of handle");
    refused(nullptr, good, "the context is null");
}

TEST_F(Refusal, OfNumbersThatAreNotFinite) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double bad : {std::nan(""), infinity, -infinity}) {
        tt_grab grab;
        tt_vec3 point;
        expect(tt_world_update(tt, world, bad), "seconds");
        EXPECT_EQ(tt_world_wheel(tt, world, bad, nullptr), TT_BAD_INPUT);
        expect(tt_world_set_number(tt, world, "damping", bad), "value");
        expect(tt_sheet_scroll(tt, world, 0, bad), "scroll");
        expect(tt_sheet_score(tt, world, 0, {-1, 0}, {1, 0}, bad), "angle");
        expect(tt_collider_move(tt, rig.ball, {}, bad), "seconds");
        for (const tt_vec2 at : {tt_vec2{bad, 0}, tt_vec2{0, bad}}) {
            expect(tt_grab_create(tt, world, 0, at, &grab), "at");
            expect(tt_sheet_probe(tt, world, 0, at, &point), "at");
            expect(tt_sheet_cut(tt, world, 0, at, {1, 0}), "from");
            expect(tt_sheet_cut(tt, world, 0, {1, 0}, at), "to");
            expect(tt_sheet_score(tt, world, 0, at, {1, 0}, 20), "from");
            expect(tt_sheet_score(tt, world, 0, {1, 0}, at, 20), "to");
        }
        for (const tt_vec3 to : {tt_vec3{bad, 0, 0}, tt_vec3{0, bad, 0}, tt_vec3{0, 0, bad}}) {
            for (const tt_ray ray : {tt_ray{to, {0, 0, -1}}, tt_ray{{0, 0, 1}, to}}) {
                tt_hit hit;
                EXPECT_EQ(tt_world_pick(tt, world, ray, &hit), TT_BAD_INPUT);
                EXPECT_EQ(tt_world_pointer(tt, world, 0, TT_POINTER_DOWN, ray, nullptr),
                          TT_BAD_INPUT);
            }
            expect(tt_grab_move(tt, rig.hand.get(), to), "offset");
            expect(tt_collider_move(tt, rig.ball, to, 0), "point");
        }

        tt_rect pin = {-1, -1, 1, 1};
        tt_sheet_def sheet = tt_sheet_def_default();
        sheet.pins = &pin;
        sheet.pin_count = 1;
        using Field = std::pair<double*, const char*>;
        for (const auto [field, name] : {Field{&sheet.size.y, "size"},
                                         {&sheet.areal_density, "areal_density"},
                                         {&sheet.position.x, "position"},
                                         {&sheet.rotation.y, "rotation"},
                                         {&sheet.velocity.z, "velocity"},
                                         {&pin.x1, "pins"}}) {
            const double good = std::exchange(*field, bad);
            expect(tt_sheet_create(tt, world, &sheet, nullptr), name);
            *field = good;
        }
        tt_collider_def solid = tt_collider_def_default();
        using SolidField = std::tuple<tt_solid, double*, const char*>;
        for (const auto [type, field, name] : {SolidField{TT_PLANE, &solid.point.x, "point"},
                                               {TT_PLANE, &solid.normal.y, "normal"},
                                               {TT_SPHERE, &solid.radius, "radius"},
                                               {TT_SPHERE, &solid.friction, "friction"},
                                               {TT_CAPSULE, &solid.from.z, "from"},
                                               {TT_CAPSULE, &solid.to.x, "to"},
                                               {TT_BOX, &solid.size.y, "size"},
                                               {TT_BOX, &solid.rotation.z, "rotation"}}) {
            solid.type = type;
            const double good = std::exchange(*field, bad);
            expect(tt_collider_create(tt, world, &solid, nullptr), name);
            *field = good;
        }
    }
}

TEST_F(Refusal, OfArgumentsOutOfRangeOrNull) {
    const uint8_t pixel[4] = {};
    tt_mesh mesh;
    tt_maps maps;
    tt_vec3 point;
    tt_collider collider;
    expect(tt_world_step(tt, world, -1), "steps");
    expect(tt_world_update(tt, world, -1), "seconds");
    expect(tt_world_get_info(tt, world, nullptr), "info");
    expect(tt_world_set(tt, world, nullptr, "1"), "path");
    expect(tt_world_load(tt, world, nullptr), "source");
    expect(tt_world_collider(tt, world, 1, &collider), "index");
    expect(tt_grab_create(tt, world, 0, {}, nullptr), "grab");
    expect(tt_grab_move(tt, rig.hand.get(), {1e300, 0, 0}), "offset");
    expect(tt_sheet_cut(tt, world, 1, {-1, 0}, {1, 0}), "sheet");
    expect(tt_sheet_cut(tt, world, 0, {}, {}), "to");
    expect(tt_sheet_probe(tt, world, 0, {0.06, 0}, &point), "at");
    expect(tt_sheet_mesh(tt, world, -1, false, &mesh), "sheet");
    expect(tt_sheet_mesh(tt, world, 0, true, &mesh), "in_field");
    expect(tt_sheet_bake(tt, world, 0, false, -1, &maps), "texels");
    expect(tt_sheet_set_picture(tt, world, 0, TT_FRONT, pixel, 1, 100'000), "height");
    expect(tt_sheet_scroll(tt, world, 0, 1), "sheet", TT_UNSUPPORTED);
}

TEST_F(Refusal, OfKeysNamesTheirPaths) {
    expect(tt_world_set(tt, world, "air.wind", "[1,2]"), "air.wind");
    expect(tt_world_set_number(tt, world, "damping", -1), "damping");
    expect(tt_world_set(tt, world, "sheets.0.mask", R"("no-such.png")"), "sheets.0.mask");
    tt_sheet_def sheet = tt_sheet_def_default();
    sheet.material = "granite";
    expect(tt_sheet_create(tt, world, &sheet, nullptr), "sheets.1.material.base");
    sheet = tt_sheet_def_default();
    sheet.more = "[1]";
    expect(tt_sheet_create(tt, world, &sheet, nullptr), "more");
    tt_collider_def solid = tt_collider_def_default();
    solid.normal = {};
    expect(tt_collider_create(tt, world, &solid, nullptr), "colliders.1.normal");
    const tt_source source = def_of(R"({"tatter": 1, "sheets": [{"size": 3}]})").source;
    expect(tt_world_load(tt, world, &source), "sheets.0.size");
}

TEST_F(Refusal, OfADefinitionLeavesItsHandleNull) {
    const auto create = [&](const std::function<void(tt_world_def&)>& spoil) {
        tt_world_def def = def_of(hanging_paper);
        spoil(def);
        tt_world made = world;
        const tt_status status = tt_world_create(tt, &def, &made);
        EXPECT_EQ(made.bits, 0);
        return status;
    };
    expect(create([](tt_world_def& def) { def.source.text = nullptr; }), "source");
    expect(create([](tt_world_def& def) { def.threads = -1; }), "threads");
    expect(create([](tt_world_def& def) { std::memset(&def.backend, 7, sizeof(int)); }), "backend");
    expect(create([](tt_world_def& def) { def.sheet_count = 1; }), "sheets");
    expect(create([](tt_world_def& def) { def.source.setting_count = 1; }), "source.settings");

    const World settled(context, def_of(hanging_paper, {"sheets.0.settle=true"}));
    const uint8_t* first = nullptr;
    size_t size = 0;
    context.check(tt_world_drapes(tt, settled.get(), &first, &size));
    const std::vector<uint8_t> whole(first, first + size);
    std::vector<std::vector<uint8_t>> spoiled = {{whole.begin(), whole.begin() + 9},
                                                 {whole.begin(), whole.end() - 1}};
    for (const size_t at : {size_t{0}, size_t{8}, size_t{15}, size / 2})
        spoiled.emplace_back(whole)[at] ^= 0x40;
    for (const std::vector<uint8_t>& bytes : spoiled) {
        expect(create([&](tt_world_def& def) {
                   def.drapes = bytes.data();
                   def.drapes_size = bytes.size();
               }),
               "drapes");
    }
}

}  // namespace
}  // namespace tatter::test
