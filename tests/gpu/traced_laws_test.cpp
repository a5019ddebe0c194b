// Each law, traced and run on the device, against the same template run on floats.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "gpu/kernel_rig.hpp"
#include "laws/air.hpp"
#include "laws/contact.hpp"
#include "laws/star.hpp"
#include "math/closest.hpp"

namespace tatter::solve {
namespace {

constexpr int samples = 200;
constexpr int most_inputs = 48;
constexpr laws::Yarn yarn = {.crimped_stiffness = 20,
                             .straight_stiffness = 150,
                             .decrimp_strain = 0.08f,
                             .compression_stiffness = 2,
                             .viscosity = 0.01f,
                             .opening = 2e-3f};
constexpr laws::Crossings crossings = {0.02f, 0.4f, 60, 0.956f};

// Hands a law its arguments, each drawn from a range, and collects what it returns.
template <class Real, class Source>
struct Trial {
    Source source;  // of numbers from 0 to 1
    int drawn = 0;
    std::vector<Real> outputs = {};

    Real draw(float low, float high) { return source(drawn++) * (high - low) + low; }
    Vec3<Real> draw_vec(float size) {
        return {draw(-size, size), draw(-size, size), draw(-size, size)};
    }

    void give(const Real& value) { outputs.push_back(value); }
    void give(const Vec3<Real>& v) { outputs.insert(outputs.end(), {v.x, v.y, v.z}); }
    void give(const Mat3<Real>& m) { give(std::array{m.x, m.y, m.z}); }
    void give(const laws::Response<Real>& r) { give(Vec3<Real>{r.energy, r.force, r.stiffness}); }
    template <class Part, std::size_t Count>
    void give(const std::array<Part, Count>& parts) {
        for (const Part& part : parts) {
            give(part);
        }
    }
};

template <class Source>
auto outputs_of(const auto& law, const Source& source) {
    Trial<decltype(source(0)), Source> trial = {source};
    law(trial);
    EXPECT_LE(trial.drawn, most_inputs);
    return trial.outputs;
}

// Errors are measured against the greatest value that each output takes.
void expect_same_on_device(const auto& law, float tolerance) {
    std::mt19937 random(7);
    std::vector<float> inputs(samples * most_inputs);
    std::ranges::generate(inputs, [&] { return std::uniform_real_distribution<float>()(random); });
    std::vector<std::vector<float>> expected;
    for (int sample = 0; sample < samples; ++sample) {
        expected.push_back(
            outputs_of(law, [&](int k) { return inputs[(sample * most_inputs) + k]; }));
    }
    const int count = static_cast<int>(expected.front().size());

    KernelRig rig;
    const FloatArray in = rig.floats(inputs);
    const auto out = rig.allocate<FloatArray>(Element::real, samples * count);
    const auto kernel = [&](TracingItemContext& c) {
        const auto values =
            outputs_of(law, [&](int k) { return c.get(in, c.item() * most_inputs + k); });
        for (int k = 0; k < count; ++k) {
            c.put(out, c.item() * count + k, values[k]);
        }
    };
    rig.run({rig.over_items(kernel, samples)});
    const std::vector<float> found = rig.read<float>(out);

    for (int k = 0; k < count; ++k) {
        float scale = 0;
        for (const auto& values : expected) {
            scale = std::max(scale, std::abs(values[k]));
        }
        ASSERT_GT(scale, 0) << "output " << k << " is never exercised";
        for (int sample = 0; sample < samples; ++sample) {
            ASSERT_NEAR(found[(sample * count) + k], expected[sample][k], tolerance * scale)
                << "output " << k << " of sample " << sample;
        }
    }
}

TEST(TracedLaws, YarnsAndCrossingsMatchFloats) {
    expect_same_on_device(
        [](auto& t) {
            const auto strain = t.draw(-0.1f, 0.4f);
            const auto force = t.draw(0.1f, 20);
            const auto share = t.draw(0.05f, 1);
            t.give(laws::axial_response(yarn, strain, share));
            t.give(laws::jamming(yarn, share));
            t.give(laws::strain_at(yarn, force));
            t.give(laws::cohesion(yarn, strain, force, 3.4e-3f));
            t.give(laws::withdrawal(yarn, force, t.draw(10, 100)));
            t.give(laws::sliding_force(crossings, share, force));
            t.give(laws::shear_response(crossings, t.draw(0, 1),
                                        laws::locking_chord(crossings, share)));
        },
        1e-5f);
}

TEST(TracedLaws, ContactAndAirMatchFloats) {
    expect_same_on_device(
        []<class Real, class Source>(Trial<Real, Source>& t) {
            const Quartet<Real> points = {t.draw_vec(1), t.draw_vec(1), t.draw_vec(1),
                                          t.draw_vec(1)};
            t.give(length(weighted(closest_vertex_triangle(points), points)));
            t.give(length(weighted(closest_edge_edge(points), points)));
            t.give(laws::contact_pressure(t.draw(-1e-3f, 2e-3f), Real(1e-3f)));
            t.give(laws::friction_secant(t.draw(0, 1), points[0] * 1e-4f, Real(0.01f)));
            t.give(laws::air_response<Real>(points[1], points[2], points[3],
                                            {{0.1f, 0.05f}, {0.2f, 0.1f}}, 1.2f, 0.1f)
                       .drag);
        },
        1e-4f);
}

TEST(TracedLaws, AStarMatchesFloats) {
    constexpr float span = 3.4e-3f;
    constexpr laws::Cloth cloth = {{yarn, yarn}, {span, span}, crossings, 0.01f};
    expect_same_on_device(
        [&]<class Real, class Source>(Trial<Real, Source>& t) {
            laws::Star<Real> star;
            for (int k = 0; k < 4; ++k) {
                Vec3<Real> arm = t.draw_vec(0.3f * span);
                arm[k % 2] += k < 2 ? span : -span;
                star.arms[k] = laws::Arm<Real>::of(arm);
                star.corners[k] = {t.draw(0, 3e-6f), t.draw(0.2f, 0.6f)};
            }
            for (int axis = 0; axis < 2; ++axis) {
                star.spans[axis] = {.yarns = t.draw(0, 9),
                                    .solid = t.draw(0, 9),
                                    .slip = t.draw(0, 2e-4f),
                                    .inverse_gauge = 1 / span,
                                    .last_strain = t.draw(-0.1f, 0.2f),
                                    .expected_strain = t.draw(-0.1f, 0.2f)};
                star.hinges[axis] = {t.draw(0, 1e-4f), t.draw(0, 0.5f)};
            }
            const auto response = laws::star_response(cloth, star, Real(120.0f));
            t.give(response.energy);
            t.give(response.gradient);
            t.give(response.own);
            t.give(response.next);
            t.give(response.opposite);
        },
        1e-4f);
}

}  // namespace
}  // namespace tatter::solve
