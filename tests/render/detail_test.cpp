// Cloth keeps its colour at every distance, and neither aliases nor shimmers.
#include <gtest/gtest.h>

#include <complex>
#include <iostream>

#include "render/radiance.hpp"
#include "render/sheets.hpp"

namespace tatter {
namespace {

// A lens of 20 degrees over 1000 pixels, of which these pictures are the middle.
constexpr double pixel_at_a_metre = 0.353e-3;
constexpr int side = 96;

// It stands at the origin, and the sheet is moved.
class Lens {
public:
    explicit Lens(int supersampling = 1)
        : pixels_(side * supersampling),
          renderer_(
              shared_device(), {pixels_, pixels_},
              under_distant_lights(camera_over({0, 0, -0.5}, side * pixel_at_a_metre / 2, 0.5))) {}

    Radiance shoot(Surface sheet, const Vec3f& offset) {
        shift(sheet, offset);
        sheet.crossings_revision = ++shots_;
        return Radiance::of(pixels_, renderer_.render({0, {&sheet}}));
    }

private:
    int pixels_;
    int shots_ = 0;
    Renderer renderer_;
};

float largest_change(const Vec3f& from, const Vec3f& to) {
    return max(max(abs((to.x / from.x) - 1), abs((to.y / from.y) - 1)), abs((to.z / from.z) - 1));
}

Surface denim(std::uint8_t fading) {
    Surface sheet = denim_sheet(26);
    for (Crossing& crossing : sheet.crossings) crossing.fading = fading;
    return sheet;
}

// Each step is two thirds of the distance, and is compared with the same cloth in the one before.
float worst_step_of_zoom(Lens& lens, const Surface& sheet, float nearest) {
    float worst = 0;
    Radiance before = lens.shoot(sheet, {0, 0, -1});
    for (int step = 1; std::pow(1.5, 1 - step) > nearest; ++step) {
        const Radiance now = lens.shoot(sheet, {0, 0, -static_cast<float>(std::pow(1.5, -step))});
        const float change =
            largest_change(before.mean(side / 6, side / 6, 2 * side / 3), now.mean());
        worst = max(worst, change);
        before = now;
    }
    std::cout << "worst step " << worst << "\n";
    return worst;
}

TEST(Detail, MeanColourHoldsInAZoomFromAMetreToTwoCentimetres) {
    Lens lens;
    Surface back = denim(0);
    turn(back, std::numbers::pi_v<float>);
    for (const Surface& sheet : {denim(0), denim(255), back})
        EXPECT_LT(worst_step_of_zoom(lens, sheet, 0.02f), 0.03f);

    // Nearer than this, the picture holds too few threads to have a mean.
    Surface bridged = denim(255);
    for (int i = 0; i < bridged.ends() * bridged.picks(); ++i) {
        if (abs((i % bridged.ends()) - (bridged.ends() / 2)) < 70) bridged.crossings[i].warp = 0;
    }
    EXPECT_LT(worst_step_of_zoom(lens, bridged, 0.15f), 0.03f);
}

// The waves in a picture that are four pixels long or more, which is where moire is seen. Their
// squares sum to the variance that they make, as a share of the mean.
class Spectrum {
public:
    static constexpr int highest = side / 4;  // cycles across the picture

    explicit Spectrum(const Radiance& picture) {
        constexpr double hann_rms = 0.375;
        const double mean = picture.mean().y;
        std::vector<Wave> rows(std::size_t{side} * count);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const double value = ((picture.at(x, y).y / mean) - 1) / (hann_rms * side * side);
                for (int k = 0; k < count; ++k) rows[(y * count) + k] += value * basis(k, x);
            }
        }
        for (int i = 0; i < count * count; ++i) {
            for (int y = 0; y < side; ++y)
                waves_[i] += rows[(y * count) + (i % count)] * basis(i / count, y);
        }
    }

    double contrast() const {
        return rms([&](int i) { return abs(waves_[i]); });
    }
    // What the reference does not have. A blur adds nothing to it.
    double excess_over(const Spectrum& reference) const {
        return rms([&](int i) { return positive_part(around(i) - reference.around(i)); });
    }
    // What does not just move along when the subject moves by these pixels.
    double change_to(const Spectrum& later, double right, double down) const {
        return rms([&](int i) {
            const int rows = (i / count) - highest;
            const double cycles = ((((i % count) - highest) * right) + (rows * down)) / side;
            return abs(later.waves_[i] -
                       (waves_[i] * std::polar(1.0, -2 * std::numbers::pi * cycles)));
        });
    }

private:
    using Wave = std::complex<double>;
    static constexpr int count = (2 * highest) + 1;

    // The RMS of a wave and its eight neighbours. Wave by wave, a fibre that only the reference
    // resolves would cancel as often as it added, and so pass for an excess in the other.
    double around(int wave) const {
        double sum = 0;
        for (int i = 0; i < 9; ++i) {
            const int row = clamp((wave / count) + (i / 3) - 1, 0, count - 1);
            sum += norm(waves_[(row * count) + clamp((wave % count) + (i % 3) - 1, 0, count - 1)]);
        }
        return std::sqrt(sum / 9);
    }

    // Under a Hann window.
    static Wave basis(int k, int pixel) {
        const double angle = 2 * std::numbers::pi * (pixel + 0.5) / side;
        return std::polar(0.5 - (0.5 * std::cos(angle)), -angle * (k - highest));
    }

    template <class Amplitude>
    static double rms(const Amplitude& amplitude) {
        double sum = 0;
        for (int i = 0; i < count * count; ++i) sum += square(amplitude(i));
        return std::sqrt(sum);
    }

    std::vector<Wave> waves_ = std::vector<Wave>(std::size_t{count} * count);
};

// One sample in each pixel: what no filtering would give.
Radiance point_sampled(const Radiance& fine, int factor) {
    Radiance picture = {side, {}};
    for (int i = 0; i < side * side; ++i)
        picture.pixels.push_back(fine.at(i % side * factor, i / side * factor));
    return picture;
}

// Errors are judged beside those of the same picture drawn five times as finely and then averaged,
// and must be a small part of those of no filtering at all.
TEST(Detail, NoMoireOrShimmerAgainstASupersampledReference) {
    constexpr int factor = 5;
    constexpr double tolerance = 0.05;
    Lens lens;
    Lens fine(factor);
    Surface sheet = denim_sheet(28);
    change_nodes(sheet,
                 [](SurfaceNode& node, int, int) { node.position.x += 0.06f * node.position.y; });
    for (const float distance : {2.2f, 1.5f, 1.0f, 0.66f, 0.44f, 0.3f, 0.2f, 0.1f, 0.04f}) {
        const Vec3f first = {0, 0, -distance};
        const Vec3f second = first + (Vec3f{0.5f, -0.4f, 0} * (distance * float{pixel_at_a_metre}));
        const std::array sharp = {fine.shoot(sheet, first), fine.shoot(sheet, second)};
        const Spectrum reference(sharp[0].reduced(factor));
        const double own_shimmer =
            reference.change_to(Spectrum(sharp[1].reduced(factor)), 0.5, 0.4);
        const auto errors = [&](const Radiance& before, const Radiance& after) {
            const Spectrum waves(before);
            return std::array{waves.excess_over(reference),
                              waves.change_to(Spectrum(after), 0.5, 0.4) - own_shimmer,
                              waves.contrast() / reference.contrast()};
        };
        const auto [moire, shimmer, kept] =
            errors(lens.shoot(sheet, first), lens.shoot(sheet, second));
        const auto unfiltered =
            errors(point_sampled(sharp[0], factor), point_sampled(sharp[1], factor));
        std::cout << distance << " m: moire " << moire << ", shimmer " << shimmer << ", contrast "
                  << kept << "; unfiltered " << unfiltered[0] << ", " << unfiltered[1] << "\n";
        EXPECT_LT(moire, tolerance) << distance;
        EXPECT_LT(shimmer, tolerance) << distance;
        EXPECT_GT(kept, 0.5) << "a blur would pass otherwise, at " << distance;
        if (distance == 1) {
            EXPECT_GT(min(unfiltered[0], unfiltered[1]), 4 * tolerance);
        }
    }
}

}  // namespace
}  // namespace tatter
