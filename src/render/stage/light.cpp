#include "render/stage/light.hpp"

#include <cmath>

#include "render/stage/architecture.hpp"
#include "render/stage/colors.hpp"

namespace tatter::render::hall {
namespace {

constexpr float source_radiance = 9;
// What a hall keeps of a rig's surroundings. It is the sky's light, and so cooler than the lamps.
constexpr Vec3f indoors = {0.07f, 0.09f, 0.125f};

// It takes in the banners round the walker, and moves only in long strides, so that shadows do not
// swim.
Viewer key_viewer(const StageView& stage, const Vec3f& toward) {
    constexpr double stride = 16;  // m
    constexpr double reach = 56;
    constexpr float margin = 5;
    constexpr float distance = 1000;
    const Vec3d middle = {stride * std::round(stage.walker.x / stride), 0,
                          stride * std::round(stage.walker.z / stride)};
    Viewer view;
    view.z = -toward;
    view.x = normalized(Vec3f{toward.z, 0, -toward.x});
    view.y = cross(view.x, view.z);
    Vec3f low = {HUGE_VALF, HUGE_VALF, HUGE_VALF};
    Vec3f high = -low;
    const auto include = [&](const Vec3d& point) {
        const Vec3f seen = Mat3f{view.x, view.y, view.z} * vec_cast<float>(point);
        low = min(low, seen);
        high = max(high, seen);
    };
    for (const stage::BannerPlace& banner : stage.banners) {
        if (length(banner.centre - middle) > reach) continue;
        include(banner.point(0, banner.size[1] / 2));
        include({banner.centre.x, 0, banner.centre.z});
    }
    for (int metre = 0; metre <= stage.path->length(); metre += 4) {
        const Vec3d place = stage.path->at(metre).position;
        if (length(place - middle) < reach) include(place);
    }
    const Vec3f centre = ((low + high) * 0.5f) * Mat3f{view.x, view.y, view.z};
    view.origin = centre + (toward * distance);
    view.distance = distance;
    view.near = distance * 0.8f;
    view.x = view.x * (distance / (((high.x - low.x) / 2) + margin));
    view.y = view.y * (distance / (((high.y - low.y) / 2) + margin));
    return view;
}

}  // namespace

Light light_of(const StageView& stage, const RigLight& rig, double haze, double time) {
    const StageSpec& spec = *stage.spec;
    const auto single = [](double value) { return static_cast<float>(value); };
    const RoomSpec& room = spec.room;
    const Vec3f axis = vec_cast<float>(
        stage.path->closed() ? stage.source.ahead
                             : normalized(stage.source.position - stage.path->at(0).position));
    const Vec3f right = {-axis.z, 0, axis.x};

    Light light;
    light.toward_key =
        (right * rig.toward_key.x) + Vec3f{0, rig.toward_key.y, 0} - (axis * rig.toward_key.z);
    light.key_view = key_viewer(stage, light.toward_key);
    light.key = rig.key;
    light.windows = room.enabled ? single(room.windows) : 0;
    light.ambient = indoors * ((rig.sky.x + rig.sky.y + rig.sky.z) / 3);
    light.extinction = single(haze / spec.fog.depth);
    light.shafts = single(spec.fog.shafts);
    light.fog = linear(spec.fog.color);
    light.time = single(time);

    const bool doorway = room.enabled && room.doorway.enabled && !stage.path->closed();
    light.source = vec_cast<float>(stage.source.position);
    light.source_axis = vec_cast<float>(stage.source.ahead);
    light.source_size = single(doorway ? room.doorway.width / 2 : spec.source.spread);
    light.source_height = single(doorway ? room.doorway.height : 4 * spec.source.spread);
    if (spec.source.enabled)
        light.source_color =
            linear(spec.source.color) * (source_radiance * single(spec.source.strength));
    light.doorway = indicator<float>(doorway);
    if (spec.source.surround) light.zenith = linear(spec.source.zenith);
    light.ceiling = room.enabled ? single(ceiling_of(stage)) : 0;
    light.room = linear(room.color);

    light.pooled = indicator<float>(stage.pooled);
    light.grounded = indicator<float>(spec.ground.enabled);
    light.ground = linear(spec.ground.color);
    light.slab = single(spec.ground.slab);
    light.polish = single(spec.ground.polish);
    for (std::size_t i = 0; i < light.feet.size() && stage.figure; ++i) {
        const Vec3f foot =
            vec_cast<float>((stage.figure->legs[i].heel + stage.figure->legs[i].toe) / 2.0);
        light.feet[i] = {foot.x, foot.y, foot.z, single(0.1 * stage.figure->height)};
    }
    return light;
}

}  // namespace tatter::render::hall
