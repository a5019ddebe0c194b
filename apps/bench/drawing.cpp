#include "bench/drawing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

#include "host.hpp"
#include "math/percentile.hpp"
#include "progress.hpp"
#include "scene_options.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

constexpr PictureSize size = {1600, 1000};
constexpr double frame_time = 1.0 / 60;
// Metres from the bottom of the picture to its top.
constexpr double close_up = 0.08;
constexpr double macro = 0.015;

using Clip = std::vector<Surface>;

struct Shot {
    std::string name;
    const Clip* clip;
    Painter painter;
    std::vector<double> frame_ms;
};

// The sheet laid out with every yarn whole, and a ripple running over it.
Clip intact(Surface sheet, int frames) {
    for (Crossing& crossing : sheet.crossings) crossing.warp = crossing.weft = 255;
    const auto coordinate = [&](int axis, int place) {
        return sheet.size[axis] *
               ((static_cast<float>(place) / static_cast<float>(sheet.grid[axis] - 1)) - 0.5f);
    };
    Clip clip(frames, sheet);
    for (int frame = 0; frame < frames; ++frame) {
        for (int node = 0; node < sheet.grid[0] * sheet.grid[1]; ++node) {
            const float x = coordinate(0, node % sheet.grid[0]);
            SurfaceNode& shown = clip[frame].nodes[node] = {};
            shown.position = {x, coordinate(1, node / sheet.grid[0]),
                              4e-3f * std::sin((60 * x) + static_cast<float>(frame))};
            shown.linked = {true, true};
        }
    }
    return clip;
}

Clip record(World& world, double start, int frames, Progress& progress) {
    Clip clip;
    for (int frame = 0; frame < frames; ++frame) {
        const double time = start + (frame * frame_time);
        while (world.time() < time - 1e-9) {
            world.step();
            progress.show("Tearing", world.time() / (start + (frames * frame_time)));
        }
        clip.push_back(world.surface(0));
    }
    return clip;
}

// Looks at the front of the sheet, where the most torn spans lie together.
CameraSpec camera_on_damage(const Surface& sheet, double height) {
    std::vector<Vec3f> torn;
    for (int y = 0; y + 1 < sheet.grid[1]; ++y) {
        for (int x = 0; x + 1 < sheet.grid[0]; ++x) {
            const SurfaceNode& node = sheet.node(x, y);
            if (node.attachment == Attachment::held && !(node.linked[0] && node.linked[1]))
                torn.push_back(node.position);
        }
    }
    if (torn.empty())
        throw InputError(
            "the scene does not tear its first sheet, so there is no torn close-up to time");
    const Vec3f target = std::ranges::max(torn, {}, [&](const Vec3f& point) {
        return std::ranges::count_if(
            torn, [&](const Vec3f& other) { return length(other - point) < height / 2; });
    });
    CameraSpec camera;
    const double distance = height / 2 / std::tan(camera.field_of_view * std::numbers::pi / 360);
    camera.target = {target.x, target.y, target.z};
    camera.position = {target.x, target.y, target.z + distance};
    return camera;
}

// When the hands stop pulling, and when the last lets go.
Pair ends_of_gesture(const SheetSpec& sheet) {
    Pair ends = {0, 0};
    for (const GrabSpec& grab : sheet.grabs) {
        ends[0] = std::max(ends[0], grab.path.empty() ? grab.start : grab.path.back()[0]);
        ends[1] = std::max({ends[0], ends[1], grab.release.value_or(0)});
    }
    return ends;
}

// The first frame bakes, compiles and settles, and is not counted.
void time_round(Shot& shot) {
    using Clock = std::chrono::steady_clock;
    for (std::size_t frame = 0; frame < shot.clip->size(); ++frame) {
        const Clock::time_point start = Clock::now();
        shot.painter.render({static_cast<double>(frame) * frame_time, {&(*shot.clip)[frame]}});
        const std::chrono::duration<double, std::milli> taken = Clock::now() - start;
        if (frame > 0) shot.frame_ms.push_back(taken.count());
    }
}

}  // namespace

DrawingBench bench_drawing(const BenchOptions& options, Graphics& graphics) {
    Scene scene = open_scene(options.scene).scene;
    if (scene.sheets[0].is_paper())
        throw InputError("the drawing benchmark needs a scene whose first sheet is woven");
    scene.sheets.resize(1);
    DrawingBench result = {options.scene.name, graphics.device_name(), size.width, size.height, {}};
    const bool quick = graphics.has_hardware();
    const int frames = quick ? 20 : 3;

    Progress progress(options.quiet);
    World world(scene, {graphics.solver(quick ? Backend::gpu : Backend::cpu, options.threads),
                        cache_folder(), [&](double share) { progress.show("Settling", share); }});
    const auto [pulled, released] = ends_of_gesture(scene.sheets[0]);
    const Clip whole = intact(world.surface(0), frames);
    const Clip tearing = record(world, pulled - (frames * frame_time), frames, progress);
    const Clip torn = record(world, released + frame_time, frames, progress);

    std::vector<Shot> shots;
    const auto add = [&](const char* name, const Clip& clip, const CameraSpec& camera) {
        scene.camera = camera;
        shots.push_back({name, &clip, graphics.painter(scene, {size}, {}), {}});
    };
    add("intact panel", whole, {});
    add("torn close-up", torn, camera_on_damage(torn[frames / 2], close_up));
    add("torn macro", torn, camera_on_damage(torn[frames / 2], macro));
    add("tearing close-up", tearing, camera_on_damage(tearing[frames / 2], close_up));

    // The shots take turns, so that a change in the machine's load touches all alike.
    for (int round = 0; round < options.rounds; ++round) {
        progress.show("Drawing", static_cast<double>(round) / options.rounds);
        for (Shot& shot : shots) time_round(shot);
    }
    for (const Shot& shot : shots)
        result.rows.push_back(
            {shot.name, percentile(shot.frame_ms, 0.5), percentile(shot.frame_ms, 0.95)});
    return result;
}

}  // namespace tatter::cli
