#include "field/lineup.hpp"

#include <algorithm>
#include <numbers>

#include "field/arrange.hpp"
#include "field/sheet_mesh.hpp"
#include "field/stacking.hpp"
#include "math/noise.hpp"
#include "shape/program.hpp"

namespace tatter {
namespace {

// More than this are too small in a picture for it to matter just how they lie.
constexpr std::size_t most_in_detail = 256;
constexpr double backing_gap = 0.006;  // units

void settle(Arrangement& arrangement, std::span<const Member> members, double unit) {
    std::vector<Place>& places = arrangement.places;
    for (std::size_t i = 0; i < arrangement.anchors.size(); ++i) {
        const Pair& size = members[i].size();
        const Pair at = {arrangement.anchors[i][0] * size[0], arrangement.anchors[i][1] * size[1]};
        FieldSheetView sheet = members[i].at({.bias = places[i].bias});
        sheet.pose.turn = Mat3d::diagonal(1);  // its own motion still moves it
        sheet.pose.shift = {};
        places[i].position +=
            places[i].turn * ((Vec3d{at[0], at[1], 0} - probe(sheet, at)) * places[i].scale);
    }
    if (!arrangement.stacking || places.size() > most_in_detail) return;
    std::vector<FieldSheetView> sheets;
    for (std::size_t i = 0; i < places.size(); ++i) sheets.push_back(members[i].at(places[i]));
    const std::vector<double> lifts =
        stacking_lifts(sheets, *arrangement.stacking, arrangement.lift * unit);
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[i].position += *arrangement.stacking * lifts[i];
    }
}

// The farthest point in each of many directions.
class Outermost {
public:
    Outermost() {
        constexpr int reach = 3;
        for (int x = -reach; x <= reach; ++x) {
            for (int y = -reach; y <= reach; ++y) {
                for (int z = -reach; z <= reach; ++z) {
                    if (max(abs(x), max(abs(y), abs(z))) < reach) continue;
                    toward_.push_back(vec_cast<float>(Vec3<int>{x, y, z}));
                }
            }
        }
        farthest_.assign(toward_.size(), -1e30f);
        points_.resize(toward_.size());
    }

    void add(const Vec3d& exact) {
        const Vec3f point = vec_cast<float>(exact);
        for (std::size_t i = 0; i < toward_.size(); ++i) {
            if (const float far = dot(point, toward_[i]); far > farthest_[i]) {
                farthest_[i] = far;
                points_[i] = point;
            }
        }
    }

    void add(const FieldSheetView& sheet, int side) {
        const shape::Outline flat = sheet.outline();
        const shape::Program program(sheet.pose.stack, flat, sheet.pose.time);
        for (int i = 0; i < side * side; ++i) {
            const auto share = [&](int step) { return (step / (side - 1.0)) - 0.5; };
            const shape::Planar at = {share(i % side) * flat.width, share(i / side) * flat.height};
            add(sheet.to_world(program.map(shape::flat_point(flat, at)).position));
        }
    }

    const std::vector<Vec3f>& points() const { return points_; }

private:
    std::vector<Vec3f> toward_;
    std::vector<float> farthest_;
    std::vector<Vec3f> points_;
};

double stagger_of(const FieldEntrance& entrance, int count) {
    constexpr double most_in_turn = 50;
    return entrance.stagger * min(1.0, most_in_turn / count);
}

}  // namespace

Lineup line_up(const FieldSpec& field, double turn, std::span<const Member> members, double phase) {
    std::vector<Pair> sizes;
    sizes.reserve(members.size());
    for (const Member& member : members) {
        sizes.push_back({member.size()[0] / field.unit, member.size()[1] / field.unit});
    }
    Arrangement arrangement = arrange(field.layout, sizes, phase);
    for (Place& place : arrangement.places) place.position = place.position * field.unit;
    settle(arrangement, members, field.unit);

    const Mat3d shown = rotation_about(1, radians(turn));
    Lineup lineup;
    lineup.turn = shown * world_rotation(to_vec(field.rotation));
    const Vec3d origin = shown * to_vec(field.position);
    lineup.places = std::move(arrangement.places);
    for (Place& place : lineup.places) {
        place.position = (lineup.turn * place.position) + origin;
        place.turn = lineup.turn * place.turn;
    }
    lineup.front = normalized(arrangement.front);
    if (const bool upright = lineup.turn.y.y > 1 - 1e-12; arrangement.floor && upright) {
        lineup.floor = (*arrangement.floor * field.unit) + origin.y;
    }
    lineup.turn_length = arrangement.turn_length * field.unit;
    if (arrangement.stacking) lineup.stacking = lineup.turn * *arrangement.stacking;
    if (const std::optional<Pair>& size = arrangement.backing) {
        lineup.stacking = lineup.turn * Vec3d{0, 0, 1};
        lineup.backing = {(*size)[0] * field.unit, (*size)[1] * field.unit};
        lineup.backing_place = {origin - (lineup.turn * Vec3d{0, 0, backing_gap * field.unit}),
                                lineup.turn};
    }
    return lineup;
}

std::vector<Vec3f> extent_of(const FieldSpec& field, double turn, std::vector<Member> members) {
    // These steps of the phase go round once, and through the whole of a layout's swell.
    constexpr double phase_step = 5.0 / 32;
    constexpr double time_step = 0.7;  // s
    const bool few = members.size() <= most_in_detail;
    Outermost outermost;
    for (int moment = 0; moment < (few ? 8 : 2); ++moment) {
        for (Member& member : members) member.advance_to(moment * time_step);
        const Lineup lineup = line_up(field, turn, members, moment * phase_step);
        for (std::size_t i = 0; i < members.size(); ++i) {
            outermost.add(members[i].at(lineup.places[i]), members.size() <= 32 ? 5 : few ? 3 : 2);
        }
        if (const std::optional<Pair>& size = lineup.backing) {
            const Place& place = lineup.backing_place;
            outermost.add(
                {field.papers.data(), -1, *size, {{}, 0, place.turn, place.position}, 1, {}}, 2);
        }
    }
    return outermost.points();
}

double entrance_seconds(const FieldEntrance& entrance, int count) {
    return entrance.type == FieldEntrance::Type::none
               ? 0
               : entrance.duration + (stagger_of(entrance, count) * (count - 1));
}

Place entering(const FieldSpec& field, const Lineup& lineup, int index, double height,
               double time) {
    const FieldEntrance& entrance = field.entrance;
    const Place& place = lineup.places[index];
    const double since =
        time - (index * stagger_of(entrance, static_cast<int>(lineup.places.size())));
    if (entrance.type == FieldEntrance::Type::none || since >= entrance.duration) return place;
    const double left = since <= 0 ? 1 : 1 - (since / entrance.duration);
    const bool rises = entrance.type == FieldEntrance::Type::rise;
    const Noise dice(index, 5);
    const auto either_way = [&](int draw) { return (2 * dice.uniform(draw, 0)) - 1; };
    Vec3d off =
        rises ? Vec3d{0, -0.5, 0} : Vec3d{either_way(0), dice.uniform(1, 0), either_way(2)} * 1.5;
    Vec3d angles = rises ? Vec3d{-1, 0, 0} : Vec3d{either_way(3), either_way(4), either_way(5)};
    if (const std::optional<Vec3d>& up = lineup.stacking) {
        // They come from above the stack and turn only in their planes, so as not to cut through
        // it.
        off += *up * (0.5 - dot(off, *up));
        angles.x = angles.y = 0;
    }
    const Place start = {place.position + (off * height), place.turn * euler_rotation(angles),
                         rises ? 0 : place.scale, place.bias};
    return between(start, place,
                   rises ? 1 - (left * left * left) : smoothstep(0.0, 1.0, 1 - (left * left)));
}

}  // namespace tatter
