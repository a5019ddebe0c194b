// The terms of cotton's shading, one by one, against what their sources say of them.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "render/shared_device.hpp"

namespace tatter::embedded {
extern const std::string_view tested_cotton_wgsl;
}  // namespace tatter::embedded

namespace tatter {
namespace {

constexpr int points = 256;

// An expression at values of t spread evenly over 0 to 1. `toward(c)` is the direction whose cosine
// with FIBRE is c.
std::array<float, points> evaluate(const std::string& expression) {
    gpu::Device& device = *shared_device();
    const std::string source = std::string(embedded::tested_cotton_wgsl) + R"(
        const PI = 3.14159265;
        const FIBRE = vec3f(1.0, 0.0, 0.0);
        struct Eye { origin: vec3f }
        struct Light { view: Eye, intensity: vec3f, radius: f32 }
        struct Lighting { fill: vec3f }
        const lighting = Lighting();
        fn unit(v: vec3f) -> vec3f { return normalize(v); }
        fn toward(c: f32) -> vec3f { return vec3f(c, 0.0, sqrt(1.0 - c * c)); }
        @group(0) @binding(0) var<storage, read_write> values: array<f32>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
            let t = (f32(id.x) + 0.5) / f32(arrayLength(&values));
            values[id.x] = )" + expression +
                               "; }";
    std::array<float, points> values = {};
    const gpu::Buffer buffer =
        device.create_buffer("values", gpu::BufferKind::storage, sizeof(values));
    const gpu::Layout layout = device.create_layout(gpu::Stages::compute, {gpu::Binding::storage});
    gpu::Commands commands = device.record();
    commands.use(
        device.create_compute_pipeline(device.create_shader("cotton", source), "main", {layout}));
    commands.bind(0, device.create_bind_group(layout, {buffer}));
    commands.dispatch(points);
    device.submit(std::move(commands));
    device.read(buffer, std::as_writable_bytes(std::span(values)));
    return values;
}

double integral(const std::string& expression) {
    const std::array values = evaluate(expression);
    return std::accumulate(values.begin(), values.end(), 0.0) / points;
}

TEST(Cotton, AFibreTakesLightByItsWidthAndMirrorsItIntoACone) {
    EXPECT_NEAR(integral("fibre_diffuse(FIBRE, toward(t))"), std::numbers::pi / 4, 1e-3);
    const std::array cone = evaluate("fibre_highlight(FIBRE, toward(-0.5), toward(t).xzy)");
    EXPECT_NEAR(std::ranges::max_element(cone) - cone.begin(), points / 2.0, 1);
    EXPECT_LT(cone.back(), cone[points / 2] / 2);
}

TEST(Cotton, SheenIsNormalisedReciprocalAndStrongestAtAGrazingAngle) {
    // Seen and lit from above, the visibility is a quarter. Facets project to the surface's area.
    EXPECT_NEAR(integral("2.0 * PI * t * 4.0 * sheen(1.0, 1.0, t) / SHEEN_WEIGHT"), 1, 0.005);
    EXPECT_NEAR(integral("abs(sheen(t, 0.3, 0.5) / t - sheen(0.3, t, 0.5) / 0.3)"), 0, 1e-6);
    const std::array back_to_the_light = evaluate("sheen(t, t, t) / t");
    EXPECT_TRUE(std::ranges::is_sorted(back_to_the_light, std::greater()));
    EXPECT_LT(back_to_the_light.back(), back_to_the_light[points / 2] / 10);
}

}  // namespace
}  // namespace tatter
