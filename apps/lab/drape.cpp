// Cusick's test: a disc of cloth hangs over a smaller one, and its shadow is measured.
#include <numbers>

#include "lab/experiments.hpp"

namespace tatter::lab {
namespace {

constexpr double cloth_radius = 0.15;
constexpr double support_radius = 0.09;

// In m^2, of the whole cells under light from above, by counting the pixels that they cover.
double shadow_of(const Surface& surface) {
    constexpr double pixel = 0.7e-3;
    constexpr int half = 250;
    std::vector<char> shaded(square(2 * half + 1));
    const auto shade = [&](const std::array<Vec3f, 3>& corners) {
        const Vec3f low = min(corners[0], min(corners[1], corners[2]));
        const Vec3f high = max(corners[0], max(corners[1], corners[2]));
        const auto index = [](float at) {
            return static_cast<int>(clamp(std::round(at / pixel), -1.0 * half, 1.0 * half));
        };
        for (int z = index(low.z); z <= index(high.z); ++z) {
            for (int x = index(low.x); x <= index(high.x); ++x) {
                const Vec3f point = vec_cast<float>(Vec3d{x * pixel, 0, z * pixel});
                int to_the_left = 0;
                for (int k = 0; k < 3; ++k)
                    to_the_left +=
                        cross(corners[k] - point, corners[(k + 1) % 3] - point).y > 0 ? 1 : 0;
                if (to_the_left % 3 == 0) shaded[((z + half) * (2 * half + 1)) + x + half] = 1;
            }
        }
    };
    for (int y = 0; y + 1 < surface.grid[1]; ++y) {
        for (int x = 0; x + 1 < surface.grid[0]; ++x) {
            if (!surface.node(x, y).intact_cell) continue;
            const auto corner = [&](int dx, int dy) {
                return surface.node(x + dx, y + dy).position;
            };
            shade({corner(0, 0), corner(1, 0), corner(1, 1)});
            shade({corner(0, 0), corner(1, 1), corner(0, 1)});
        }
    }
    return static_cast<double>(std::ranges::count(shaded, 1)) * square(pixel);
}

// The share of the flat overhang's shadow that is left.
double drape_coefficient(Rig& rig, const Specimen& specimen) {
    const std::array<int, 2> yarns = rig.fine() ? std::array{9, 6} : std::array{18, 12};
    Scene scene = swatch(specimen.material, {2 * cloth_radius, 2 * cloth_radius}, 1, yarns);
    scene.damping = 20;
    scene.seconds = 0.9;
    SheetSpec& sheet = scene.sheets[0];
    lay_level(sheet);
    sheet.round = true;
    sheet.frame.perturbation = 2e-4;
    sheet.clamps = {{{-support_radius, -support_radius, support_radius, support_radius}, {}, true}};
    World world = rig.start(specimen.name, scene);
    const double flat = shadow_of(world.surface(0));
    run_out(world);
    const double support = std::numbers::pi * square(support_radius);
    return (shadow_of(world.surface(0)) - support) / (flat - support);
}

}  // namespace

// The ranges are those to which st-tech/ppf-contact-solver calibrates.
void drape(Rig& rig) {
    for (const auto& [name, aim] : {std::pair{"silk", Aim::between(20, 40)},
                                    {"cotton", Aim::between(60, 76)},
                                    {"denim", Aim::between(70, 90)}})
        rig.note(name, "%", aim, 100 * drape_coefficient(rig, specimen(name)));
}

}  // namespace tatter::lab
