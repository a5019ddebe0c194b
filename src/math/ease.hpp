// Eases, under the names that GSAP gives them. The curves are Robert Penner's.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string_view>

namespace tatter {

struct Ease {
    // power1 is quadratic, and power2 cubic.
    enum class Curve : std::uint8_t {
        none,
        power1,
        power2,
        power3,
        power4,
        sine,
        expo,
        circ,
        back,
        elastic,
        bounce
    };
    enum class End : std::uint8_t { in, out, in_out };  // where it is slow

    Curve curve = Curve::none;
    End end = End::out;

    bool operator==(const Ease&) const = default;

    // Completes "must be ...".
    static constexpr const char* allowed =
        "none, or one of power1, power2, power3, power4, sine, expo, circ, back, elastic and "
        "bounce with .in, .out or .inOut, such as power2.inOut";

    // A curve alone, such as `sine`, is its `.out`.
    static std::optional<Ease> named(std::string_view name) {
        constexpr std::array<std::string_view, 11> curves = {
            "none", "power1", "power2", "power3",  "power4", "sine",
            "expo", "circ",   "back",   "elastic", "bounce"};
        constexpr std::array<std::string_view, 3> ends = {".in", ".out", ".inOut"};
        const std::size_t dot = std::min(name.find('.'), name.size());
        const std::string_view first = name.substr(0, dot);
        const auto curve = first == "linear" || first == "power0"
                               ? 0
                               : std::ranges::find(curves, first) - curves.begin();
        const auto end =
            dot == name.size() ? 1 : std::ranges::find(ends, name.substr(dot)) - ends.begin();
        if (curve == std::ssize(curves) || end == std::ssize(ends)) return std::nullopt;
        return Ease{static_cast<Curve>(curve), static_cast<End>(end)};
    }

    // Exactly 0 up to 0, and exactly 1 from 1. Between them, `back` and `elastic` overshoot.
    double operator()(double share) const {
        if (share <= 0) return 0;
        if (share >= 1) return 1;
        if (curve == Curve::none) return share;
        if (end == End::in) return from_rest(share);
        if (end == End::out) return 1 - from_rest(1 - share);
        return share < 0.5 ? from_rest(2 * share) / 2 : 1 - (from_rest(2 - (2 * share)) / 2);
    }

private:
    // A ball that is dropped, and keeps half its speed at each bounce.
    static double bounced(double t) {
        const double x = 2.75 * t;
        const auto arc = [x](double top, double height) {
            return ((x - top) * (x - top)) + 1 - height;
        };
        if (x < 1) return arc(0, 1);
        if (x < 2) return arc(1.5, 0.25);
        return x < 2.5 ? arc(2.25, 0.0625) : arc(2.625, 0.015625);
    }

    double from_rest(double t) const {
        constexpr double pi = std::numbers::pi;
        constexpr double pull_back = 1.70158;  // overshoots by a tenth
        switch (curve) {
            case Curve::sine:
                return 1 - std::cos(t * pi / 2);
            case Curve::expo:  // without the jump of 1/1024 at its start
                return (std::exp2(10 * t) - 1) / 1023;
            case Curve::circ:
                return 1 - std::sqrt(1 - (t * t));
            case Curve::back:
                return t * t * (((pull_back + 1) * t) - pull_back);
            case Curve::elastic:
                return std::exp2(10 * (t - 1)) *
                       std::cos(2 * pi * (t - 1) / (end == End::in_out ? 0.45 : 0.3));
            case Curve::bounce:
                return 1 - bounced(1 - t);
            default:
                return std::pow(t, static_cast<int>(curve) + 1);
        }
    }
};

}  // namespace tatter
