// The smooth curve through a strip's nodes, which stays sharp at its perforations.
#pragma once

#include "strip/strip.hpp"

namespace tatter::strip {

struct CurvePoint {
    Vec2 at;
    Vec2 heading;  // unit, away from the tip
    double along = 0;
};

// The cubic over one segment.
class Arc {
public:
    Arc(const Strip& strip, int segment);

    double from() const { return from_; }  // `along`
    double to() const { return to_; }
    // Radians that it turns through, either way.
    double turning() const { return abs(leaving_) + abs(arriving_); }
    CurvePoint point(double share) const;

private:
    Vec2 start_;
    Vec2 chord_;
    double from_ = 0;
    double to_ = 0;
    double leaving_ = 0;  // radians from the chord to the curve's direction, at each end
    double arriving_ = 0;
    double steepest_ = 0;  // keeps the curve within the paper's thickness of the chord
    double lowest_ = 0;
};

// Where any of the paper is, wound or free.
Vec2 place_of(const Strip& strip, double along);

}  // namespace tatter::strip
