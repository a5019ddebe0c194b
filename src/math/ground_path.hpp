// A walk over the ground: a centripetal Catmull-Rom curve, measured along its length.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace tatter {

struct PathPlace {
    Vec3d position;  // at y = 0
    Vec3d ahead;     // the unit tangent

    // To the right of someone who walks it with y up.
    Vec3d right() const { return {-ahead.z, 0, ahead.x}; }
};

// With knots spaced by the root of the chord, no piece has a loop or a cusp (Yuksel, Schaefer and
// Keyser, 2011).
class GroundPath {
public:
    // `points` are (x, z). One that repeats the one before it counts once.
    GroundPath(std::span<const std::array<double, 2>> points, bool closed) {
        std::vector<Vec3d> knots = distinct(points, closed);
        closed_ = closed && knots.size() > 2;
        const int count = static_cast<int>(knots.size());
        // An open curve takes its end tangents from mirrored neighbours.
        const auto knot = [&](int i) {
            if (closed_) {
                return knots[(i + count) % count];
            }
            if (i < 0) {
                return knots[0] * 2.0 - knots[1];
            }
            return i < count ? knots[i] : knots[count - 1] * 2.0 - knots[count - 2];
        };
        for (int i = 0; i < count - (closed_ ? 0 : 1); ++i) {
            pieces_.push_back(piece_through(knot(i - 1), knot(i), knot(i + 1), knot(i + 2)));
            for (int slice = 0; slice < slices; ++slice) {
                lengths_.push_back(lengths_.back() +
                                   pieces_.back().length(slice * step, (slice + 1) * step));
            }
        }
    }

    double length() const { return lengths_.back(); }
    bool closed() const { return closed_; }

    // A closed path repeats, and an open one runs straight on past its ends.
    PathPlace at(double distance) const {
        if (closed_) {
            distance -= std::floor(distance / length()) * length();
        }
        const double within = std::clamp(distance, 0.0, length());
        const auto slice = std::upper_bound(lengths_.begin() + 1, lengths_.end() - 1, within) -
                           lengths_.begin() - 1;
        const Piece& piece = pieces_[slice / slices];
        const double from = static_cast<double>(slice % slices) * step;
        const double wanted = within - lengths_[slice];
        double t = from + step * wanted / (lengths_[slice + 1] - lengths_[slice]);
        for (int newton = 0; newton < 2; ++newton) {
            t -= (piece.length(from, t) - wanted) / std::max(piece.speed(t), 1e-9);
            t = std::clamp(t, from, from + step);
        }
        const Vec3d ahead = normalized(piece.velocity(t));
        return {piece.position(t) + ahead * (distance - within), ahead};
    }

private:
    static constexpr int slices = 16;  // of a piece, in the table of lengths
    static constexpr double step = 1.0 / slices;

    // a + b t + c t^2 + d t^3, for t from 0 to 1.
    struct Piece {
        Vec3d a, b, c, d;

        Vec3d position(double t) const { return a + (b + (c + d * t) * t) * t; }
        Vec3d velocity(double t) const { return b + (c * 2.0 + d * (3 * t)) * t; }
        double speed(double t) const { return std::sqrt(dot(velocity(t), velocity(t))); }
        // By three-point Gauss quadrature.
        double length(double from, double to) const {
            const double middle = (from + to) / 2;
            const double reach = (to - from) / 2 * std::sqrt(0.6);
            return (to - from) / 18 *
                   (5 * speed(middle - reach) + 8 * speed(middle) + 5 * speed(middle + reach));
        }
    };

    // At least two: a path without them runs one unit toward -z.
    static std::vector<Vec3d> distinct(std::span<const std::array<double, 2>> points, bool closed) {
        const auto same = [](const Vec3d& a, const Vec3d& b) { return dot(a - b, a - b) < 1e-12; };
        std::vector<Vec3d> knots;
        for (const auto& [x, z] : points) {
            if (knots.empty() || !same(knots.back(), {x, 0, z})) {
                knots.push_back({x, 0, z});
            }
        }
        if (closed && knots.size() > 2 && same(knots.front(), knots.back())) {
            knots.pop_back();
        }
        while (knots.size() < 2) {
            knots.push_back(knots.empty() ? Vec3d{} : knots[0] + Vec3d{0, 0, -1});
        }
        return knots;
    }

    // From p1 to p2.
    static Piece piece_through(const Vec3d& p0, const Vec3d& p1, const Vec3d& p2, const Vec3d& p3) {
        const auto interval = [](const Vec3d& chord) { return std::pow(dot(chord, chord), 0.25); };
        const double before = interval(p1 - p0);
        const double during = interval(p2 - p1);
        const double after = interval(p3 - p2);
        const Vec3d chord = p2 - p1;
        const Vec3d leaving = chord + ((p1 - p0) / before - (p2 - p0) / (before + during)) * during;
        const Vec3d arriving = chord + ((p3 - p2) / after - (p3 - p1) / (during + after)) * during;
        return {p1, leaving, chord * 3.0 - leaving * 2.0 - arriving,
                leaving + arriving - chord * 2.0};
    }

    std::vector<Piece> pieces_;
    std::vector<double> lengths_ = {0};  // from the start to each slice's start, and to the end
    bool closed_ = false;
};

}  // namespace tatter
