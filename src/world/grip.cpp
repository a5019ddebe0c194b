#include "world/grip.hpp"

#include <algorithm>
#include <cmath>

namespace tatter {
namespace {

constexpr double closing_time = 0.15;  // s
constexpr double pad_travel = 2.4e-3;  // m each
constexpr double pinch_lift = 2e-3;    // m
constexpr double highest_lift = 0.05;  // m
constexpr double stray_distance = 8e-3;

// The pads close along the warp. The strip between them keeps its length by rising into a ridge.
Vec3d pinch_move(double from_middle, const Vec3d& along, const Vec3d& up) {
    constexpr double pad = Grip::radius / 2;
    constexpr double kept = 1 - (pad_travel / pad);
    const double inside = clamp(from_middle, -pad, pad);
    return along * (-inside * (1 - kept)) +
           up * (pinch_lift + ((pad - abs(inside)) * sqrt(1 - (kept * kept))));
}

}  // namespace

Grip::Grip(const Lattice& lattice, const Surface& surface, const std::vector<PatchNode>& patch,
           const GrabSpec& style, const Hand& hand)
    : hand_(hand), lift_(style.lift) {
    const Pair middle = lattice.rest(patch.front().node);
    const auto tangent = [&](int axis) {
        const auto at = [&](double side) {
            Pair point = middle;
            point[axis] += 0.49 * side * lattice.span(axis);
            return position_at(lattice, surface, point);
        };
        return normalized(at(1) - at(-1));
    };
    const Vec3d along = tangent(1);
    const Vec3d normal = normalized(cross(tangent(0), along));
    const Vec3d up = normal.z < 0 ? -normal : normal;  // toward the viewer
    for (const PatchNode& held : patch) {
        const Vec3d position = vec_cast<double>(surface.nodes[held.node].position);
        const Vec3d pinch =
            style.pinch ? pinch_move(lattice.rest(held.node)[1] - middle[1], along, up) : Vec3d{};
        points_.push_back({held.node, held.weight, position, pinch, position});
    }
    normalise_weights();
}

void Grip::normalise_weights() {
    double sum = 0;
    for (const Point& point : points_) sum += point.weight;
    for (Point& point : points_) point.weight /= sum;
}

Vec3d Grip::mean_shift() const {
    Vec3d mean;
    for (const Point& point : points_) mean += shift_of(point) * point.weight;
    return mean;
}

void Grip::advance(double step) {
    age_ += step;
    closure_ = smoothstep(0.0, closing_time, age_);
    hand_.follow(aim_ + Vec3d{0, 0, min(lift_ * std::hypot(aim_.x, aim_.y), highest_lift)}, step);
    // The lead is measured from where the patch is heading, or it would cap the speed as well as
    // the force. Under load the patch may stop at any moment, so it is trusted less.
    const double slack = positive_part(1 - (force_ / (stiffness * longest_lead)));
    const Vec3d expected = mean_shift() + patch_velocity_ * (step * slack);
    anchor_ = expected + limited(hand_.position() - expected,
                                 longest_lead + (hand_.reach() * square(square(slack))));
}

// The springs soften with a longer lead, so that a patch which is stopped dead feels no more than
// the cap.
double Grip::present_stiffness() const {
    return stiffness * longest_lead / max(length(anchor_ - last_shift_), longest_lead);
}

solve::Target Grip::target(std::size_t index) const {
    const Point& point = points_[index];
    return {point.node, vec_cast<float>(point.taken_at + point.pinch * closure_ + anchor_),
            static_cast<float>(present_stiffness() * point.weight)};
}

bool Grip::observe(std::span<const solve::WatchedNode> watched, double step) {
    for (std::size_t k = 0; k < points_.size(); ++k)
        points_[k].position = vec_cast<double>(watched[k].position);
    const Vec3d shift = mean_shift();
    force_ = present_stiffness() * length(anchor_ - shift);
    patch_velocity_ = (shift - last_shift_) / step;

    // A point torn away from the rest but still on its spring would stall the solve.
    const auto strays = [&](const Point& point) {
        return length(shift_of(point) - shift) > stray_distance;
    };
    const bool lost = std::ranges::any_of(points_, strays) && !std::ranges::all_of(points_, strays);
    if (lost) {
        std::erase_if(points_, strays);
        normalise_weights();
    }
    last_shift_ = mean_shift();
    return lost;
}

}  // namespace tatter
