#include "render/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "render/bake/patterns.hpp"

namespace tatter::embedded {
extern const std::string_view surfel_light_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

constexpr std::array shadow_sides = {1024, 512};  // texels, for the key and the overhead light
constexpr float rig_distance = 9;                 // from the subject to a rig's lamps, in its radii
// Cloth takes a rig's surroundings as a wide lamp from here, and an even fill.
constexpr Vec3f toward_overhead = {-0.35f, 0.5f, 0.79f};
constexpr float overhead_spread = 0.5f;

// The surfels' light is drawn to a texture whose rows are as long as a copy needs.
constexpr int surfel_side = 32;
constexpr std::uint32_t surfel_row_bytes = surfel_side * 8;
static_assert(surfel_side * surfel_side == Surfels::most);

gpu::Texture pattern_texture(gpu::Device& device, Pattern pattern) {
    const bake::Raster raster = pattern == Pattern::blinds   ? bake::blinds_pattern()
                                : pattern == Pattern::leaves ? bake::leaves_pattern()
                                                             : bake::Raster(1, 1);
    return bake::upload(device, "light pattern", raster, hdr_format, bake::Levels::one);
}

}  // namespace

FrameLayouts create_frame_layouts(gpu::Device& device) {
    return {device.create_layout(gpu::Stages::render, {Binding::uniform}),
            device.create_layout(gpu::Stages::render,
                                 {Binding::uniform, Binding::depth_texture, Binding::depth_texture,
                                  Binding::comparison_sampler, Binding::texture, Binding::sampler,
                                  Binding::read_only_storage, Binding::read_only_storage})};
}

Lighting::Lighting(gpu::Device& device, const FrameLayouts& layouts, const Scene& scene,
                   const Artwork& artwork)
    : device_(device),
      layouts_(layouts),
      surfels_(scene, artwork),
      shadows_{Viewpoint(device, layouts, shadow_sides[0], shadow_sides[0], 1),
               Viewpoint(device, layouts, shadow_sides[1], shadow_sides[1], 1)},
      uniforms_(device),
      surfel_buffer_(device.create_buffer("surfels", gpu::BufferKind::storage,
                                          Surfels::most * sizeof(Surfel))),
      surfel_light_(device.create_buffer("surfel light", gpu::BufferKind::storage,
                                         std::uint64_t{surfel_side} * surfel_row_bytes)),
      surfel_target_(create_target(device, "surfel light", surfel_side, surfel_side)) {
    follow(scene, artwork);
}

void Lighting::follow(const Scene& scene, const Artwork& artwork) {
    lights_ = scene.lights;
    rig_ = scene.staging ? std::optional(rig_of(scene)) : std::nullopt;
    surfels_ = Surfels(scene, artwork);
    if (const Pattern pattern = rig_ ? rig_->pattern : Pattern::none;
        !group_ || pattern != pattern_) {
        group_ = device_.create_bind_group(
            layouts_.lighting,
            {uniforms_.buffer(), shadows_[0].depth, shadows_[1].depth,
             device_.create_sampler({.compare = true}), pattern_texture(device_, pattern),
             device_.create_sampler({.repeat = true}), surfel_buffer_, surfel_light_});
        pattern_ = pattern;
    }
    if (!rig_ && !scene.field && scene.colliders.empty() &&
        std::ranges::none_of(scene.sheets, &SheetSpec::is_paper)) {
        surfel_pass_.reset();
    } else if (!surfel_pass_) {
        surfel_pass_.emplace(device_, layouts_, std::string(embedded::surfel_light_wgsl),
                             "light_surfel", std::vector<Binding>{});
        surfel_group_ = surfel_pass_->group({});
    }
}

Lighting::Uniforms Lighting::own_lights() const {
    Uniforms uniforms;
    for (std::size_t i = 0; i < shadows_.size(); ++i) {
        const LightSpec& spec = i == 0 ? lights_.key : lights_.overhead;
        LightUniforms& light = uniforms.lights[i];
        light.viewer.origin = to_floats(spec.position);
        light.radius = static_cast<float>(spec.width / 2);
        // On its axis, a disc's irradiance goes as 1 / (distance^2 + radius^2).
        const float falloff = dot(light.viewer.origin, light.viewer.origin) + square(light.radius);
        light.intensity = to_floats(spec.color) * (static_cast<float>(spec.irradiance) * falloff);
    }
    uniforms.fill = uniforms.rig.sky = uniforms.rig.ground = to_floats(lights_.fill);
    return uniforms;
}

Lighting::Uniforms Lighting::rig_lights(const Subject& framed, double time) const {
    const float distance = rig_distance * framed.radius();
    const auto lamp = [&](const Vec3f& toward, const Vec3f& irradiance, float spread) {
        LightUniforms light;
        light.viewer.origin = framed.center() + (toward * distance);
        light.radius = spread * distance;
        light.intensity = irradiance * (square(distance) + square(light.radius));
        return light;
    };
    Uniforms uniforms;
    uniforms.lights = {lamp(rig_->toward_key, rig_->key, rig_->spread),
                       lamp(toward_overhead, rig_->boxes * 2.0f, overhead_spread)};
    uniforms.fill = ((rig_->sky + rig_->ground) * 0.5f) - (rig_->boxes * 0.25f);
    RigUniforms& rig = uniforms.rig;
    rig.sky = rig_->sky;
    rig.ground = rig_->ground;
    rig.boxes = rig_->boxes;
    rig.center = framed.center();
    rig.radius = framed.radius();
    rig.fog = rig_->fog;
    rig.haze = rig_->haze;
    rig.patterned = rig_->pattern == Pattern::none ? 0 : 1;
    if (rig_->pattern == Pattern::leaves) {
        rig.sway = {
            static_cast<float>((0.03 * std::sin(0.9 * time)) + (0.01 * std::sin(2.3 * time))),
            static_cast<float>(0.015 * std::sin(1.3 * time))};
    }
    return uniforms;
}

void Lighting::update(const Snapshot& snapshot, const Props& props, const Subject& framed,
                      const Viewer& eye, View view) {
    Uniforms uniforms = rig_ ? rig_lights(framed, snapshot.time) : own_lights();
    uniforms.view = static_cast<std::uint32_t>(view);
    has_cloth_ = std::ranges::any_of(snapshot.sheets, [](const SheetView& sheet) {
        return std::holds_alternative<const Surface*>(sheet);
    });
    Subject now;
    now.include(snapshot, props);
    now.include_strays(snapshot);
    // Cloth by itself needs shadows only where it is seen, and a close camera then gets finer ones.
    const std::vector<Vec3f> shaded = surfel_pass_ ? now.points() : in_view(eye, now);
    for (std::size_t i = 0; i < shadows_.size(); ++i) {
        Viewer& viewer = uniforms.lights[i].viewer;
        viewer = light_viewer(viewer.origin, shadow_sides[i], now, shaded);
        shadows_[i].viewer.set(viewer);
    }
    if (surfel_pass_) {
        surfels_.update(snapshot, props);
        refill(device_, surfel_buffer_, gpu::BufferKind::storage,
               std::as_bytes(std::span(surfels_.all())));
        uniforms.rig.reach = now.radius();
        uniforms.rig.shadow_density = surfels_.opacity();
        uniforms.rig.surfel_count = static_cast<std::uint32_t>(surfels_.all().size());
    }
    uniforms_.set(uniforms);
}

void Lighting::record(gpu::Commands& commands, const FrameGroups& frame,
                      std::span<Layer* const> layers) {
    // Under a rig, only cloth uses the overhead light.
    for (const Viewpoint& shadow : std::span(shadows_).first(rig_ && !has_cloth_ ? 1 : 2)) {
        commands.begin_render({{}, {}, shadow.depth});
        commands.bind(viewer_group, shadow.group);
        for (Layer* const layer : layers) layer->draw(commands, Phase::shadow);
    }
    if (!surfel_pass_) return;
    commands.clear(surfel_light_);
    for (int bounce = 0; bounce < 2; ++bounce) {
        surfel_pass_->draw(commands, frame, surfel_group_, surfel_target_);
        commands.copy(surfel_target_, surfel_light_, surfel_row_bytes);
    }
}

}  // namespace tatter::render
