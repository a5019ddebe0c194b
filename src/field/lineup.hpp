// A field's sheets where their layout has them. Lengths are metres, in the world as it is shown.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "field/member.hpp"

namespace tatter {

struct Lineup {
    std::vector<Place> places;
    Mat3d turn;  // of the whole layout
    Vec3d front;
    std::optional<double> floor;
    double turn_length = 1;         // as in Arrangement
    std::optional<Vec3d> stacking;  // the way in which sheets lie on each other, or on a backing
    std::optional<Pair> backing;
    Place backing_place;
};

// `turn` is Staging::turn. The members' present shapes decide how they rest on each other.
Lineup line_up(const FieldSpec& field, double turn, std::span<const Member> members, double phase);

// A few hundred points round all the places and shapes that the sheets pass through. Each is the
// farthest in a direction that its index decides.
std::vector<Vec3f> extent_of(const FieldSpec& field, double turn, std::vector<Member> members);

// Where a sheet is on its way to `place`, this long after the start.
Place entering(const FieldSpec& field, const Lineup& lineup, int index, double height, double time);
double entrance_seconds(const FieldEntrance& entrance, int count);

}  // namespace tatter
