#include "shape/program.hpp"

#include <bit>
#include <numbers>

#include "shape/custom.hpp"
#include "shape/maps.hpp"

namespace tatter::shape {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

Axis<double> axis_at(double degrees, double offset) {
    const auto [x, y] = direction(degrees);
    return {x, y, offset};
}

// A straight sheet is given a radius so great that it moves by less than a rounding error. As a
// power of two, it cancels against the curvature exactly.
Cylinder<double> cylinder(const Axis<double>& axis, double curvature, bool straight) {
    const double used = straight ? 0x1p-50 : curvature;
    return {axis, 1 / used, used / 2};
}

struct Preparation {
    Outline outline;
    double time;

    RollMap<double> operator()(const Roll& roll) const {
        constexpr double endless = 1e30;
        const double pitch = roll.thickness / full_turn;
        const double core = roll_core_share * roll.radius;
        const double area = square(roll.radius) - square(core);
        return {axis_at(roll.angle, roll.boundary), roll.radius, pitch,
                pitch > 0 ? min(area / (2 * pitch), endless) : endless, 1 / core};
    }

    CurlMap<double> operator()(const Curl& curl) const {
        const auto [x, y] = outline.corner(curl.corner);
        Axis<double> axis = axis_at(outline.heading(curl), 0);
        axis.offset = (x * axis.ex) + (y * axis.ey) - (curl.amount * std::hypot(x, y));
        return {cylinder(axis, 1 / curl.radius, false)};
    }

    BendMap<double> operator()(const Bend& bend) const {
        return {cylinder(axis_at(bend.angle, 0), bend.curvature, abs(bend.curvature) < 1e-5)};
    }

    FoldMap<double> operator()(const Fold& fold) const {
        const double angle = radians(fold.fold_angle);
        return {cylinder(axis_at(fold.angle, fold.offset), angle / fold.radius, abs(angle) < 1e-6),
                fold.radius};
    }

    WaveMap<double> operator()(const Wave& wave) const {
        const auto [x, y] = direction(wave.angle);
        const double wavenumber = full_turn / wave.wavelength;
        const double phase = -full_turn * wave.speed * time;
        const auto on = [&](Edge edge) { return wave.pinned_edge == edge ? wave.amplitude : 0; };
        return {wavenumber * x,
                wavenumber * y,
                std::remainder(phase, full_turn),
                std::remainder((2.7 * phase) + 1.3, full_turn),
                wave.amplitude - on(Edge::left) - on(Edge::bottom),
                on(Edge::left) - on(Edge::right),
                on(Edge::bottom) - on(Edge::top)};
    }

    DrapeMap<double> operator()(const Drape& drape) const {
        const bool from_top = drape.pinned_edge != Edge::bottom;
        return {from_top ? 1.0 : 0.0,
                from_top ? -1.0 : 1.0,
                drape.falloff,
                drape.amplitude,
                full_turn * drape.folds,
                0.6 * drape.irregular,
                drape.gather * min(0.8 * drape.amplitude * drape.folds, 0.6)};
    }

    CrumpleMap<double> operator()(const Crumple& crumple) const {
        return {crumple.scale, 0.5366 * crumple.amount, 1 - (0.35 * crumple.amount * crumple.pull),
                static_cast<double>(crumple.seed)};
    }
};

// The slopes are central differences, wide enough for a host that works in floats.
void apply_custom(const DeformerType& type, const CustomCall& call, Point<double>& point) {
    constexpr double share = 1e-3;
    const auto slope = [&](const Vec3d& along, double side, const Planar& toward) {
        const auto at = [&](double step) {
            return type.map(call, point.position + (along * (step * side)),
                            {point.u + (step * toward[0]), point.v + (step * toward[1])});
        };
        return (at(share) - at(-share)) / (2 * share * side);
    };
    point.along_x = slope(point.along_x, call.outline.width, {1, 0});
    point.along_y = slope(point.along_y, call.outline.height, {0, 1});
    point.position = type.map(call, point.position, {point.u, point.v});
}

}  // namespace

Program::Program(const Stack& stack, const Outline& outline, double time)
    : numbers_{1 / outline.width, 1 / outline.height, 0, 0}, outline_(outline) {
    const auto append = [&]<class Options>(const Options& options) {
        if constexpr (std::is_same_v<Options, Custom>) {
            customs_.push_back(options.type);
            numbers_.push_back(time);
            for (const double option : options.options) numbers_.push_back(option);
        } else {
            const auto map = Preparation{outline, time}(options);
            constexpr std::size_t count = sizeof(map) / sizeof(double);
            static_assert(count <= map_numbers);
            for (const double number : std::bit_cast<std::array<double, count>>(map)) {
                numbers_.push_back(number);
            }
            numbers_.resize(numbers_.size() + map_numbers - count);
        }
    };
    for (const Deformer& deformer : stack) {
        kinds_.push_back(static_cast<Kind>(deformer.index()));
        std::visit(append, deformer);
    }
}

Point<double> Program::map(Point<double> point) const {
    const double* next = numbers_.data() + header_numbers;
    auto custom = customs_.begin();
    for (const Kind kind : kinds_) {
        if (kind == Kind::custom) {
            apply_custom(**custom++, {{next + 1, most_custom_options}, outline_, *next}, point);
            next += 1 + most_custom_options;
            continue;
        }
        with_map(
            kind, [&](std::size_t number) { return next[number]; },
            [&](const auto& one) { apply(one, numbers_[0], numbers_[1], point); });
        next += map_numbers;
    }
    return point;
}

void Program::map(Points& points) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
        points.set(i, point_cast<float>(map(point_cast<double>(points.get(i)))));
    }
}

}  // namespace tatter::shape
