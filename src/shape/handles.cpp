#include "shape/handles.hpp"

namespace tatter::shape {
namespace {

// A straight path over the flat sheet, along which progress goes from 0 to 1.
struct Track {
    Planar start;
    Planar travel;
};

std::optional<Track> track_of(const Behavior& behavior, const Outline& outline) {
    const auto across = [](const Planar& from, double crossings) {
        return Track{from, {-crossings * from[0], -crossings * from[1]}};
    };
    if (const auto* const peel = std::get_if<behavior::Peel>(&behavior)) {
        return across(outline.corner(peel->corner), 1);
    }
    if (const auto* const flip = std::get_if<behavior::Flip>(&behavior)) {
        return across({outline.width * (flip->spine == Edge::left ? 0.5 : -0.5), 0}, 2);
    }
    if (const auto* const unroll = std::get_if<behavior::Unroll>(&behavior)) {
        return across({0, outline.height * (unroll->from == Edge::top ? -0.5 : 0.5)}, 2);
    }
    if (std::holds_alternative<behavior::LetterFold>(behavior)) {
        return across({0, outline.height / 2}, 2);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Planar> handle_of(const Behavior& behavior, const Outline& outline) {
    const std::optional<Track> track = track_of(behavior, outline);
    if (!track) {
        return std::nullopt;
    }
    // A roll's free end is wound out of sight, so its handle travels with the roll.
    const double along =
        std::holds_alternative<behavior::Unroll>(behavior) ? progress_of(behavior) : 0;
    return Planar{track->start[0] + (along * track->travel[0]),
                  track->start[1] + (along * track->travel[1])};
}

std::optional<double> dragged_progress(const Behavior& behavior, const Outline& outline,
                                       const Planar& move) {
    const std::optional<Track> track = track_of(behavior, outline);
    if (!track) {
        return std::nullopt;
    }
    const auto [x, y] = track->travel;
    const double gone = ((move[0] * x) + (move[1] * y)) / (square(x) + square(y));
    return clamp(progress_of(behavior) + gone, 0.0, 1.0);
}

double trailing_yaw(const behavior::Carry& carry, double yaw, double speed, double seconds) {
    constexpr double most_yaw = 0.6;
    constexpr double response = 0.13;  // s
    const double wanted = clamp(-speed * carry.lag, -most_yaw, most_yaw);
    return std::lerp(wanted, yaw, std::exp(-seconds / response));
}

}  // namespace tatter::shape
