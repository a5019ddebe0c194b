#include <array>
#include <type_traits>

#include "shape/custom.hpp"

namespace tatter::shape {
namespace {

template <class Options>
double& first_option(Options& options) {
    using namespace behavior;
    if constexpr (std::is_same_v<Options, behavior::Custom>) {
        return options.options[0];
    } else if constexpr (std::is_same_v<Options, Hang>) {
        return options.wind;
    } else if constexpr (std::is_same_v<Options, Fly> || std::is_same_v<Options, Fall>) {
        return options.flutter;
    } else if constexpr (std::is_same_v<Options, Carry>) {
        return options.drive;
    } else if constexpr (std::is_same_v<Options, Flight>) {
        return options.tumble;
    } else if constexpr (std::is_same_v<Options, Settle>) {
        return options.relax;
    } else if constexpr (std::is_same_v<Options, Ribbon>) {
        return options.curl;
    } else {
        return options.progress;
    }
}

double cubic_in_out(double share) {
    return share < 0.5 ? 4 * std::pow(share, 3) : 1 - (4 * std::pow(1 - share, 3));
}

}  // namespace

double progress_of(const Behavior& behavior) {
    return std::visit([](auto options) { return first_option(options); }, behavior);
}

Behavior with_progress(Behavior behavior, double progress) {
    std::visit([&](auto& options) { first_option(options) = progress; }, behavior);
    return behavior;
}

double duration(const Behavior& behavior) {
    if (const auto* const custom = std::get_if<behavior::Custom>(&behavior)) {
        return custom->type->duration;
    }
    // In the order of `Behavior`.
    constexpr std::array seconds = {2.2, 1.8, 2.6, 4.0, 3.5, 3.0, 2.4, 6.0, 2.6, 2.4, 3.0, 3.0};
    static_assert(seconds.size() + 1 == std::variant_size_v<Behavior>);
    return seconds.at(behavior.index());
}

double loop_seconds(const Behavior& behavior) {
    return 2 * duration(behavior) * (1 - progress_of(behavior));
}

double played_progress(const Behavior& behavior, double time, bool on_twos) {
    const double start = progress_of(behavior);
    const double loop = loop_seconds(behavior);
    if (time <= 0 || loop <= 0) {
        return start;
    }
    const double outward = 2 * abs(std::remainder(time, loop)) / loop;
    const double progress = std::lerp(start, 1.0, cubic_in_out(outward));
    const double steps = std::round(12 * duration(behavior));
    return on_twos ? std::round(progress * steps) / steps : progress;
}

}  // namespace tatter::shape
