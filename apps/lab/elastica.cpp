// With a the angle from the vertical and u the distance from the tip in lengths,
// a'' = weight u sin a, a'(0) = 0 and a(1) = pi / 2.
#include "lab/elastica.hpp"

#include <cmath>
#include <numbers>

namespace tatter::lab {
namespace {

constexpr double level = std::numbers::pi / 2;

struct Shot {
    double angle = 0;  // at the clamp
    double drop = 0;
    double reach = 0;
};

// By leapfrog. It stops early once it is plainly past level.
Shot shoot(double weight, double tip_angle) {
    constexpr int steps = 4000;
    constexpr double step = 1.0 / steps;
    Shot shot = {tip_angle};
    double curvature = 0;
    for (int k = 0; k < steps && shot.angle < 2 * level; ++k) {
        curvature += weight * (k * step) * std::sin(shot.angle) * step;
        const double middle = shot.angle + (curvature * step / 2);
        shot.drop += std::cos(middle) * step;
        shot.reach += std::sin(middle) * step;
        shot.angle += curvature * step;
    }
    return shot;
}

}  // namespace

double elastica_drop_over_reach(double weight) {
    double low = 1e-20;
    double high = level;
    for (int k = 0; k < 40; ++k) {
        const double middle = std::sqrt(low * high);
        (shoot(weight, middle).angle > level ? high : low) = middle;
    }
    const Shot shot = shoot(weight, low);
    return shot.drop / shot.reach;
}

}  // namespace tatter::lab
