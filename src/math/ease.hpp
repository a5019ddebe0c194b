// Eases, under the names that GSAP gives them. The curves are Robert Penner's.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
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
        bounce,
        steps
    };
    enum class End : std::uint8_t { in, out, in_out };  // where it is slow

    Curve curve = Curve::none;
    End end = End::out;
    // Those in brackets after the name, or 0: back(overshoot), elastic(amplitude, period),
    // steps(count).
    std::array<double, 2> numbers = {};

    bool operator==(const Ease&) const = default;

    // Completes "must be ...".
    static constexpr const char* allowed =
        "none, steps(COUNT), or one of power1, power2, power3, power4, sine, expo, circ, back, "
        "elastic and "
        "bounce with .in, .out or .inOut, such as power2.inOut or back.out(2)";

    // A curve alone, such as `sine`, is its `.out`. GSAP's older names, such as Quad.easeIn, do
    // too.
    static std::optional<Ease> named(std::string_view name) {
        constexpr std::array<std::string_view, 12> curves = {
            "none", "power1", "power2", "power3",  "power4", "sine",
            "expo", "circ",   "back",   "elastic", "bounce", "steps"};
        constexpr std::array<std::string_view, 5> powers = {"linear", "quad", "cubic", "quart",
                                                            "quint"};
        constexpr std::array<std::string_view, 7> ends = {
            ".in", ".out", ".inOut", ".easeIn", ".easeOut", ".easeInOut", ".easeNone"};
        const auto index = [](const auto& words, std::string_view word) {
            return std::ranges::find(words, word) - words.begin();
        };
        const std::size_t bracket = std::min(name.find('('), name.size());
        const std::size_t dot = std::min(name.find('.'), bracket);
        std::string first(name.substr(0, dot));
        if (dot > 0 && first[0] >= 'A' && first[0] <= 'Z') first[0] += 'a' - 'A';
        if (first == "power0" || first == "strong") first = first == "strong" ? "power4" : "none";
        const auto power = index(powers, first);
        const auto curve = power < std::ssize(powers) ? power : index(curves, first);
        const auto end = dot == bracket ? 1 : index(ends, name.substr(dot, bracket - dot));
        if (curve == std::ssize(curves) || end == std::ssize(ends)) return std::nullopt;
        Ease ease = {static_cast<Curve>(curve), static_cast<End>(end % 3)};
        if (!ease.read_numbers(std::string(name.substr(bracket)))) return std::nullopt;
        return ease;
    }

    // Exactly 0 up to 0, and exactly 1 from 1. Between them, `back` and `elastic` overshoot.
    double operator()(double share) const {
        if (share <= 0) return 0;
        if (share >= 1) return 1;
        if (curve == Curve::none) return share;
        if (curve == Curve::steps) return std::floor((numbers[0] + 1) * share) / numbers[0];
        if (end == End::in) return from_rest(share);
        if (end == End::out) return 1 - from_rest(1 - share);
        return share < 0.5 ? from_rest(2 * share) / 2 : 1 - (from_rest(2 - (2 * share)) / 2);
    }

private:
    // Unlike strtod, it ignores the host's locale.
    static double read_decimal(const char*& next) {
        while (*next == ' ') ++next;
        double value = 0;
        for (; *next >= '0' && *next <= '9'; ++next) value = (10 * value) + (*next - '0');
        if (*next != '.') return value;
        double place = 1;
        for (++next; *next >= '0' && *next <= '9'; ++next) {
            place /= 10;
            value += place * (*next - '0');
        }
        return value;
    }

    // Reads "(1.5)" or "(1, 0.3)", or nothing.
    bool read_numbers(const std::string& text) {
        const std::size_t most = curve == Curve::elastic                          ? 2
                                 : curve >= Curve::back && curve != Curve::bounce ? 1
                                                                                  : 0;
        const char* next = text.c_str();
        for (std::size_t i = 0; i < most && *next == (i == 0 ? '(' : ','); ++i) {
            numbers[i] = read_decimal(++next);
            if (numbers[i] < 1e-3 || numbers[i] > 1000) return false;
        }
        if (curve == Curve::steps && numbers[0] != std::max(std::floor(numbers[0]), 1.0))
            return false;
        return text.empty() || std::string_view(next) == ")";
    }

    double number(int which, double usual) const {
        return numbers[which] > 0 ? numbers[which] : usual;
    }

    // An amplitude below 1 lengthens the period instead.
    double sprung(double t) const {
        const double amplitude = std::max(number(0, 1), 1.0);
        const double period =
            number(1, end == End::in_out ? 0.45 : 0.3) / std::min(number(0, 1), 1.0);
        return amplitude * std::exp2(10 * (t - 1)) *
               std::sin((2 * std::numbers::pi * (t - 1) / period) + std::asin(1 / amplitude));
    }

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
        const double pull_back = number(0, 1.70158);  // overshoots by a tenth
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
                return sprung(t);
            case Curve::bounce:
                return 1 - bounced(1 - t);
            default:
                return std::pow(t, static_cast<int>(curve) + 1);
        }
    }
};

}  // namespace tatter
