// Threads and memory, through the C API: api_resources [threads] [cycles] [steady]
#include <cstdio>
#include <string_view>
#include <thread>

#include "scenes.hpp"
#include "support/counted_memory.hpp"

namespace tatter::test {
namespace {

void expect(bool holds, const std::string& otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

// Reads, paints, steps, cuts and bakes, with a pool of its own.
std::string play(const char* scene) {
    const std::vector settings = {"air.wind=[0,0,2]", R"(sheets.0.content={"type":"text"})"};
    tt_world_def def = def_of(scene, settings);
    def.threads = 2;
    World world(Context(), def);
    Grab hand = world.grab(0, {0.03, -0.04});
    world.cut(0, {0, -0.06}, {0, 0.01});
    for (int step = 0; step < 30; ++step) {
        hand.move({0.001 * step, 0, 0.001 * step});
        world.step();
    }
    world.set("gravity", "[0,-5,0]");
    world.step(5);
    const tt_picture color = world.bake(0, 4096).front.color;
    return state_of(world) + std::to_string(world.mesh(0).index_count) +
           std::string(color.pixels, color.pixels + (4 * color.width * color.height));
}

// The threads go first, so that they also meet whatever is made on first use.
void threads() {
    for (const auto& [first, second] :
         {std::pair(hanging_cloth, hanging_paper), std::pair(hanging_paper, hanging_paper),
          std::pair(hanging_cloth, hanging_cloth)}) {
        std::string beside;
        std::thread other([&beside, scene = second] { beside = play(scene); });
        const std::string here = play(first);
        other.join();
        expect(here == play(first) && beside == (first == second ? here : play(second)),
               "a world on a thread differs from the same world alone");
    }
}

// It leaves its grab, its collider and every second world for their owners to clear away.
void cycle(tt_context* kept, int number) {
    const bool own_context = number % 2 == 0;
    tt_context* const tt = own_context ? tt_context_create() : kept;
    tt_sheet_def sheet = tt_sheet_def_default();
    sheet.size = {0.02, 0.02};
    if (number % 3 == 0) sheet.material = "denim";
    if (number % 3 != 0) sheet.columns = sheet.rows = 4;
    tt_collider_def floor = tt_collider_def_default();
    floor.point.y = -1;
    tt_world_def def = tt_world_def_default();
    def.sheets = &sheet;
    def.colliders = &floor;
    def.sheet_count = def.collider_count = 1;
    def.threads = number % 5 == 0 ? 2 : 1;
    tt_world world;
    tt_grab grab;
    tt_collider collider;
    tt_mesh mesh;
    const bool failed =
        tt_world_create(tt, &def, &world) || tt_grab_create(tt, world, 0, {}, &grab) ||
        tt_world_collider(tt, world, 0, &collider) || tt_world_step(tt, world, 1) ||
        tt_sheet_mesh(tt, world, 0, false, &mesh) || (!own_context && tt_world_destroy(tt, world));
    expect(!failed, tt_error(tt));
    if (own_context) tt_context_destroy(tt);
}

void cycles() {
    constexpr int warm_up = 6;  // for tables that are made once
    const Context kept;
    for (int number = 0; number < warm_up; ++number) cycle(kept.get(), number);
    const long made = allocations();
    const long alive = bytes_held();
    for (int number = 0; number < 1000; ++number) cycle(kept.get(), number);
    const long leaked = bytes_held() - alive;
    expect(allocations() > made + 100'000, "the library's allocations are not being counted");
    expect(leaked == 0, std::to_string(leaked) + " bytes have leaked");
}

// Slit, in gusts, against a moving ball and in a moving hand, with the host taking its events.
void steady() {
    for (const char* const scene : {hanging_cloth, hanging_paper}) {
        const std::vector settings = {"air.wind=[0,0,1]", "air.gusts=0.3"};
        tt_world_def def = def_of(scene, settings);
        def.threads = 2;
        const long at_first = allocations();
        World world(Context(), def);
        expect(allocations() > at_first, "the library's allocations are not being counted");
        tt_collider_def ball = tt_collider_def_default();
        ball.type = TT_SPHERE;
        ball.radius = 0.02;
        ball.point = {0, -0.02, -0.021};
        Collider collider = world.add(ball);
        world.cut(0, {-0.06, 0}, {-0.03, 0});
        Grab hand = world.grab(0, {0.04, -0.04});
        const auto run = [&](int from, int to) {
            for (int step = from; step < to; ++step) {
                const double swing = 0.001 * (1 - std::cos(0.1 * step));
                hand.move({0, 0.004, 0.004 + swing});
                collider.move({0, -0.02, -0.021 + (2 * swing)});
                world.update(1.0 / 120);
                const tt_event* events = nullptr;
                std::size_t count = 0;
                tt_world_events(world.context().get(), world.get(), &events, &count);
            }
        };
        run(0, 20);
        const tt_vec3 before = world.probe(0, {0.04, -0.04});
        const long made = allocations();
        run(20, 120);
        const long more = allocations() - made;
        expect(more == 0, std::to_string(more) + " allocations in 100 steps of " + scene);
        expect(distance(before, world.probe(0, {0.04, -0.04})) > 1e-4, "nothing moved");
    }
}

}  // namespace
}  // namespace tatter::test

int main(int count, char** words) {
    using namespace tatter::test;
    std::vector<std::string_view> names(words + 1, words + count);
    if (names.empty()) names = {"threads", "cycles", "steady"};
    try {
        for (const std::string_view name : names) {
            expect(name == "threads" || name == "cycles" || name == "steady", "no such check");
            (name == "threads" ? threads : name == "cycles" ? cycles : steady)();
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
