#include "bench/field.hpp"

#include <chrono>

#include "math/percentile.hpp"
#include "paint/artwork.hpp"
#include "progress.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

constexpr PictureSize size = {1920, 1080};
constexpr int steps_in_frame = 2;

struct Shot {
    FieldBench::Row row;
    std::unique_ptr<World> world;
    Painter painter;
    std::vector<double> frame_ms;
};

// Every sheet is in view, has a picture of its own, and is bent and waved anew in each frame.
Shot shot_of(const std::string& layout, int sheets, Graphics& graphics) {
    std::vector<std::string> settings = {"count=" + std::to_string(sheets), "entrance=none"};
    if (layout == "wall") settings.emplace_back("layout.columns=auto");
    const Scene scene = load_scene("field-" + layout, settings);
    const Artwork artwork = paint_artwork(scene, [](const std::string&) {});
    return {{layout, sheets, 0, 0, Graphics::print_bytes(*artwork.field)},
            std::make_unique<World>(scene, WorldOptions{}),
            graphics.painter(scene, {size}, artwork),
            {}};
}

// The first frame uploads and compiles, and is not counted.
void time_round(Shot& shot, int frames) {
    using Clock = std::chrono::steady_clock;
    for (int frame = 0; frame < frames; ++frame) {
        const Clock::time_point start = Clock::now();
        for (int step = 0; step < steps_in_frame; ++step) shot.world->step();
        shot.painter.render(shot.world->snapshot());
        const std::chrono::duration<double, std::milli> taken = Clock::now() - start;
        if (frame > 0) shot.frame_ms.push_back(taken.count());
    }
}

}  // namespace

FieldBench bench_field(const BenchOptions& options, Graphics& graphics) {
    FieldBench result = {graphics.device_name(), size.width, size.height, {}};
    const int frames = graphics.has_hardware() ? 40 : 2;
    Progress progress(options.quiet);
    for (const char* const layout : {"wall", "spill"}) {
        std::array shots = {shot_of(layout, 1000, graphics), shot_of(layout, 10'000, graphics)};
        // They take turns, so that a change in the machine's load touches both alike.
        for (int round = 0; round < options.rounds; ++round) {
            progress.show("Drawing fields", static_cast<double>(round) / options.rounds);
            for (Shot& shot : shots) time_round(shot, frames);
        }
        for (Shot& shot : shots) {
            shot.row.median_ms = percentile(shot.frame_ms, 0.5);
            shot.row.p95_ms = percentile(shot.frame_ms, 0.95);
            shot.row.ratio = shot.row.median_ms / shots[0].row.median_ms;
            result.rows.push_back(shot.row);
        }
    }
    return result;
}

}  // namespace tatter::cli
