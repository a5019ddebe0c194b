#include "render/rigs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "math/rotation.hpp"
#include "render/props/props.hpp"
#include "scene/color.hpp"

namespace tatter::render {
namespace {

// What the format fixes, and its overrides replace.
struct Dials {
    std::string_view color;
    double key;
    Vec3f position;
    double ambient;
    double studio;
    double exposure;
};

// What it leaves open.
struct Dressing {
    float gain;  // on all the light, so that white paper facing the camera is well exposed
    float spread;
    Pattern pattern;
    std::string_view sky;
    std::string_view ground;
    std::string_view sweep;
    std::string_view glow;
    float pool;
    Vec3f balance = {1, 1, 1};  // on its own key, for the cast that a camera would take out
};

// Both in the order of `Rig`.
constexpr std::array<Dials, 8> dials = {{
    {"#ffffff", 1.6, {2.5f, 4, 3}, 0.28, 0.9, 1},
    {"#ffe3c0", 1.9, {3, 2.6f, 2.6f}, 0.22, 0.8, 1},
    {"#fff2d8", 2, {2.2f, 3.6f, 2.4f}, 0.2, 0.85, 1},
    {"#ffb066", 2.4, {4, 0.9f, 2.2f}, 0.14, 0.7, 1.15},
    {"#ffffff", 2.6, {2, 3, 1.6f}, 0.04, 0.16, 1.05},
    {"#fff1dc", 2.8, {0, 7, -16}, 0.03, 0.55, 0.8},
    {"#fff6ea", 3.2, {5.81f, 0.84f, 1.24f}, 0.09, 0.32, 1},
    {"#fdfdff", 4.5, {0, 0.7f, -7.97f}, 0.05, 0.35, 0.85},
}};

constexpr std::array<Dressing, 8> dressings = {{
    {1.06f, 0.2f, Pattern::none, "#fbfdff", "#f6f5f3", "#959ba1", "#000", 0.42f},
    {1.25f,
     0.06f,
     Pattern::blinds,
     "#e8f0fc",
     "#e2e0dc",
     "#b0aca6",
     "#000",
     0.25f,
     {0.95f, 1, 1.03f}},
    {1.2f, 0.06f, Pattern::leaves, "#eaf3ff", "#dce2d6", "#96a49a", "#000", 0.25f},
    {1.2f, 0.06f, Pattern::none, "#eeecfa", "#f0dcc4", "#b8a198", "#000", 0.4f, {0.8f, 1.1f, 1}},
    {1.45f, 0.06f, Pattern::none, "#f4f8ff", "#a0a0a0", "#48484a", "#000", 0.92f},
    {3.1f, 0.09f, Pattern::none, "#ecdfcc", "#c9b398", "#38322c", "#000", 0.5f},
    {1.6f, 0.04f, Pattern::none, "#f0f4fc", "#d0cecb", "#7f8081", "#000", 0.6f},
    {2.9f, 0.45f, Pattern::none, "#e4e4e4", "#e4e4e4", "#202020", "#c3cad4", 0.55f},
}};

// What one unit of each dial gives.
constexpr float key_irradiance = 1.45f;
constexpr float ambient_radiance = 0.42f;
constexpr float studio_radiance = 0.41f;
constexpr std::string_view nave_fog = "#a08d72";

Vec3f linear(std::string_view text) {
    return to_linear(parse_color(text).value_or(Color{}));
}

Vec3f toward_key(const Vec3f& own, const LightOverrides& light) {
    const double direction = light.direction ? radians(*light.direction) : std::atan2(own.x, own.z);
    const double height = light.height ? radians(*light.height) : std::asin(normalized(own).y);
    return vec_cast<float>(Vec3d{std::sin(direction) * std::cos(height), std::sin(height),
                                 std::cos(direction) * std::cos(height)});
}

}  // namespace

RigLight rig_of(const Scene& scene) {
    const Rig name = scene.staging->lighting;
    const LightOverrides& light = scene.staging->light;
    const Dials& own = dials[static_cast<std::size_t>(name)];
    const Dressing& dressing = dressings[static_cast<std::size_t>(name)];
    const auto dial = [&](const std::optional<double>& given, double otherwise, float unit) {
        return static_cast<float>(given.value_or(otherwise)) * unit * dressing.gain;
    };
    const Vec3f ambient = Vec3f{1, 1, 1} * dial(light.ambient, own.ambient, ambient_radiance);
    const float studio = dial(light.studio, own.studio, studio_radiance);

    RigLight rig;
    rig.toward_key = toward_key(own.position, light);
    rig.key =
        linear(light.color ? *light.color : own.color) * dial(light.key, own.key, key_irradiance);
    for (int channel = 0; channel < 3 && !light.color; ++channel)
        rig.key[channel] *= dressing.balance[channel];
    rig.spread = dressing.spread;
    rig.pattern = dressing.pattern;
    rig.boxes = linear(dressing.sky) * studio;
    rig.sky = ambient + rig.boxes;
    rig.ground = ambient + (linear(dressing.ground) * studio);
    const Props props(scene);
    const bool own_ground =
        props.ground() != nullptr && props.ground()->color != ColliderSpec{}.color;
    rig.sweep = linear(own_ground ? props.ground()->color : dressing.sweep);
    rig.glow = linear(dressing.glow) * static_cast<float>(light.key.value_or(own.key) / own.key);
    rig.pool = dressing.pool;
    if (name == Rig::nave) {
        rig.walled = false;
        rig.fog = linear(nave_fog);
        rig.haze = static_cast<float>(light.haze.value_or(1));
    }
    rig.exposure = static_cast<float>(light.exposure.value_or(own.exposure));
    // The neutral curve takes off the 4% that a smooth face reflects. Yarn reflects less, and dark
    // cloth would lose its colour, as would the haze of a stage.
    const bool has_paper = scene.field || std::ranges::any_of(scene.sheets, &SheetSpec::is_paper);
    rig.film = light.film.value_or(has_paper && !scene.stage ? Film::neutral : Film::filmic);
    return rig;
}

}  // namespace tatter::render
