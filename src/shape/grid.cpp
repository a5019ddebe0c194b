#include "shape/grid.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "shape/custom.hpp"
#include "shape/program.hpp"

namespace tatter::shape {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double straight = std::numeric_limits<double>::infinity();  // as a radius
constexpr std::array ladder = {8, 12, 16, 24, 32, 48, 64, 72, 96, 128, 192};

// Segments along x and y, not yet whole.
struct Need {
    Planar least = {0, 0};
    Planar standard = {0, 0};
    Planar smooth = {0, 0};
};

Planar larger(const Planar& a, const Planar& b) {
    return {max(a[0], b[0]), max(a[1], b[1])};
}

// At its crest.
double sine_radius(double wavelength, double amplitude) {
    return amplitude > 0 ? square(wavelength / full_turn) / amplitude : straight;
}

struct Needs {
    Outline sheet;

    // The chord that leaves an arc of this radius by 0.0004 page units.
    double chord(double radius) const { return sqrt(0.0032 * sheet.page * radius); }

    // For a sheet that curves along `angle`. The format reckons with `radius`, while the paper
    // really turns on `true_radius`.
    Need curve(double angle, double span, int least, double radius, double true_radius) const {
        const Planar along = direction(angle);
        const auto split = [&](double count) {
            const double share = count / sheet.span(angle);
            return Planar{share * sheet.width * abs(along[0]),
                          share * sheet.height * abs(along[1])};
        };
        constexpr double most_turn = radians(15);  // in one segment
        const double step = min(chord(radius), most_turn * true_radius);
        return {split(least), split(span / chord(radius)), split(span / step)};
    }

    Need curve(double angle, int least, double radius) const {
        return curve(angle, sheet.span(angle), least, radius, radius);
    }

    Need operator()(const Roll& roll) const {
        const double wound = max(0.0, (sheet.span(roll.angle) / 2) - roll.boundary);
        const double left = square(roll.radius) - (2 * wound * roll.thickness / full_turn);
        return curve(roll.angle, 48, sqrt(max(left, square(roll_core_share * roll.radius))));
    }

    Need operator()(const Curl& curl) const {
        return curve(sheet.heading(curl), std::hypot(sheet.width, sheet.height), 48, curl.radius,
                     curl.radius);
    }

    Need operator()(const Bend& bend) const {
        return curve(bend.angle, 16, bend.curvature != 0 ? 1 / abs(bend.curvature) : straight);
    }

    Need operator()(const Fold& fold) const {
        const double turn = abs(radians(fold.fold_angle));
        return curve(fold.angle, sheet.span(fold.angle), 48, fold.radius,
                     turn > 0 ? fold.radius / turn : straight);
    }

    Need ripples(double angle, int least, double radius) const {
        // A sine is that sharp only at its crests, so the chord alone serves.
        return curve(angle, sheet.span(angle), least, radius, straight);
    }

    Need operator()(const Wave& wave) const {
        return ripples(wave.angle, 32,
                       min(sine_radius(wave.wavelength, wave.amplitude),
                           sine_radius(wave.wavelength / 2.7, 0.35 * wave.amplitude)));
    }

    Need operator()(const Drape& drape) const {
        const double pleat = sheet.width / drape.folds;
        Need need = ripples(0, 48,
                            min(sine_radius(pleat, drape.amplitude),
                                sine_radius(pleat / 1.7, 0.6 * drape.irregular * drape.amplitude)));
        // The pleats also grow down the sheet along a curve, which below a power of 1 starts sharp.
        const double bow = drape.falloff < 1 ? 16 : drape.falloff * (drape.falloff - 1);
        need.smooth[1] = sqrt(drape.amplitude * bow) / chord(1);
        return need;
    }

    Need operator()(const Crumple& crumple) const {
        const double share = 72 / max(sheet.width, sheet.height);
        const Planar counts = {share * sheet.width, share * sheet.height};
        const double density = 12 * crumple.scale;  // twelve segments to a facet
        return {counts, counts, {density * sheet.width, density * sheet.height}};
    }

    Need operator()(const Custom& custom) const {
        const double count = custom.type->segments;
        return {{count, count}, {count, count}, {count, count}};
    }
};

Need need_of(std::span<const Stack> stacks, const Outline& outline) {
    Need most;
    for (const Stack& stack : stacks) {
        for (const Deformer& deformer : stack) {
            const Need one = std::visit(Needs{outline}, deformer);
            most = {larger(most.least, one.least), larger(most.standard, one.standard),
                    larger(most.smooth, one.smooth)};
        }
    }
    return most;
}

int whole(double count) {
    constexpr double most_along_side = 2048;
    constexpr double rounding = 1e-9;
    return static_cast<int>(std::ceil(min(count, most_along_side) - rounding));
}

Segments at_least(const Segments& segments, const Planar& counts) {
    return {max(segments[0], whole(counts[0])), max(segments[1], whole(counts[1]))};
}

}  // namespace

Segments least_segments(std::span<const Stack> stacks, const Outline& outline) {
    return at_least({1, 1}, need_of(stacks, outline).least);
}

Segments standard_segments(std::span<const Stack> stacks, const Outline& outline) {
    const Need need = need_of(stacks, outline);
    const auto rung = [](double count) {
        return *std::ranges::lower_bound(ladder, min(whole(count), ladder.back()));
    };
    return at_least({rung(need.standard[0]), rung(need.standard[1])}, need.least);
}

Segments choose_segments(std::span<const Stack> stacks, const Outline& outline,
                         const std::optional<Segments>& asked) {
    const Need need = need_of(stacks, outline);
    if (asked) {
        return at_least(*asked, need.least);
    }
    const Segments standard = standard_segments(stacks, outline);
    for (Planar smooth = need.smooth;; smooth = {0.98 * smooth[0], 0.98 * smooth[1]}) {
        const Segments finer = at_least(standard, smooth);
        if (finer[0] * finer[1] <= square(ladder.back())) {
            return finer;
        }
    }
}

Points flat_grid(const Outline& outline, const Segments& segments) {
    const auto [across, down] = segments;
    Points points(static_cast<std::size_t>(across + 1) * (down + 1));
    std::size_t next = 0;
    for (int row = down; row >= 0; --row) {
        for (int column = 0; column <= across; ++column) {
            const double u = static_cast<double>(column) / across;
            const double v = static_cast<double>(row) / down;
            const Planar at = {(u - 0.5) * outline.width, (v - 0.5) * outline.height};
            points.set(next++, point_cast<float>(flat_point(outline, at)));
        }
    }
    return points;
}

}  // namespace tatter::shape
