#include "field/place.hpp"

#include <cmath>

namespace tatter {
namespace {

// This share of a rotation's angle, about its axis.
Mat3d part_of(const Mat3d& turn, double share) {
    const Vec3d twice_sine = {turn.z.y - turn.y.z, turn.x.z - turn.z.x, turn.y.x - turn.x.y};
    const double cosine = (turn.x.x + turn.y.y + turn.z.z - 1) / 2;
    Vec3d axis = twice_sine;
    if (cosine < -0.9) {
        // Near a half turn the sine vanishes, and the symmetric part holds the axis.
        const Mat3d squares = ((turn + transposed(turn)) * 0.5) - Mat3d::diagonal(cosine);
        for (int row = 0; row < 3; ++row) {
            if (row == 0 || squares[row][row] > length(axis)) axis = squares[row];
        }
        if (dot(axis, twice_sine) < 0) axis = -axis;
    }
    const double angle = share * std::atan2(length(twice_sine) / 2, cosine);
    const Mat3d about = cross_matrix(normalized(axis));
    return Mat3d::diagonal(1) + (about * std::sin(angle)) + (about * about * (1 - std::cos(angle)));
}

}  // namespace

Place between(const Place& from, const Place& to, double share) {
    if (share == 0 || share == 1) return share == 0 ? from : to;
    return {from.position + ((to.position - from.position) * share),
            part_of(to.turn * transposed(from.turn), share) * from.turn,
            std::lerp(from.scale, to.scale, share), std::lerp(from.bias, to.bias, share)};
}

}  // namespace tatter
