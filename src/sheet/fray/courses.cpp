#include "sheet/fray/courses.hpp"

#include <algorithm>
#include <cmath>

#include "sheet/fray/variation.hpp"

namespace tatter::fray {
namespace {

constexpr float cotton_density = 1520;  // kg/m^3
constexpr float packing = 0.4f;
// An untwisted yarn has the summed rigidity of its fibres: 4.6e-12 N m^2 for each 0.18 tex.
constexpr float fibre_stiffness = 4.6e-12f / 0.18e-6f;
constexpr float air_drag = 1.5f;  // N s/m^3

// Lengths in gauges.
constexpr float knot_spacing = 3;
constexpr float root_depth = 2;  // that a thread starts inside the cloth
constexpr float gathering = 8;   // from the cloth, over which yarns gather into clumps
constexpr float untwisting = 4;  // from a broken end
constexpr float link_length = 8;

constexpr float clump_chance = 0.3f;  // that a yarn does not cling to the one before it

// Neighbours cling in flat clumps. Evenly spaced yarns would look like a barcode.
struct Clump {
    int first = 0;
    int last = 0;

    explicit Clump(const LooseYarn& yarn) : first(yarn.yarn), last(yarn.yarn) {
        while (chance(clumping, first, yarn.axis) > clump_chance) --first;
        while (chance(clumping, last + 1, yarn.axis) > clump_chance) ++last;
    }
};

class CourseLayer {
public:
    CourseLayer(const Surface& surface, const Mesh& mesh, const Interlacing& interlacing,
                Courses& courses, const LooseYarn& yarn)
        : surface_(surface),
          mesh_(mesh),
          interlacing_(interlacing),
          grid_(interlacing.grid()),
          courses_(courses),
          yarn_(yarn),
          clump_(yarn),
          pitch_(grid_.pitch[yarn.axis]),
          gauge_(grid_.gauge()),
          thickness_(std::min((yarn.axis == 0 ? surface.weave.weft_thread(yarn.yarn)
                                              : surface.weave.warp_thread(yarn.yarn))
                                  .thickness,
                              3.0f)) {}

    void lay() {
        Course course = {yarn_, static_cast<int>(courses_.knots.size()), 0, {}};
        if (yarn_.is_tail()) {
            course.tail = lay_tail();
        } else {
            lay_on_mesh();
        }
        course.knots = static_cast<int>(courses_.knots.size()) - course.first_knot;
        for (int i = 0; i < course.knots; ++i) {
            Knot& knot = courses_.knots[course.first_knot + i];
            knot.before = i;
            knot.after = course.knots - 1 - i;
            if (knot.before == 0 || knot.after == 0) knot.radius = 0;
        }
        courses_.threads.push_back(course);
    }

private:
    int crossing_at(float along) const {
        return clamp(static_cast<int>(along), grid_.first[yarn_.axis], grid_.last[yarn_.axis]);
    }

    // In the block of the crossing `owner`.
    Station station_at(float along, int owner) const {
        const int per_span = grid_.per_span[yarn_.axis];
        const int bundle = grid_.per_span[1 - yarn_.axis];
        const int start = owner / per_span * per_span;
        return {
            grid_.node(yarn_.axis, yarn_.yarn, owner),
            ((along - static_cast<float>(start)) / static_cast<float>(per_span)) - 0.5f,
            ((static_cast<float>(yarn_.yarn % bundle) + 0.5f) / static_cast<float>(bundle)) - 0.5f};
    }

    // `to_cloth` and `to_break` are in metres along the yarn.
    void add_knot(const Station& station, float along, float arc, float to_cloth, float to_break) {
        const int crossing = clamp(static_cast<int>(along), min(yarn_.from, yarn_.to - 1),
                                   max(yarn_.from, yarn_.to - 1));
        const auto left = [&](int at) {
            return remaining(surface_.crossings[grid_.index(yarn_.axis, yarn_.yarn,
                                                            crossing_at(static_cast<float>(at)))],
                             yarn_.axis);
        };
        const float section =
            to_share(max(left(crossing), max(left(crossing - 1), left(crossing + 1))));
        Knot knot;
        knot.freedom = 1 - std::exp(-to_cloth / (gathering * gauge_));
        knot.fray = positive_part(1 - (to_break / (untwisting * gauge_)));
        // Rubbed yarn has lost fibres, but those that are left lie looser.
        const float loosened = std::pow(section, 0.18f);
        const float slub = 0.22f * wander(slubbing, id(), along * pitch_ / (9 * gauge_));
        knot.radius = free_radius(surface_.linear_density[yarn_.axis]) * thickness_ * loosened *
                      (1 + slub + (0.1f * scatter(slubbing, id(), -2)));
        knot.along = along;
        knot.arc = arc;
        knot.yarn = id();
        knot.seed = static_cast<std::uint32_t>(
            scramble((std::uint64_t{knot.yarn} << 32) + static_cast<std::uint32_t>(along * 64)));
        courses_.knots.push_back(knot);
        courses_.stations.push_back(station);
    }

    int id() const { return (2 * yarn_.yarn) + yarn_.axis; }

    // Clumps sway, tighten and loosen along their length, and a few yarns stray from them.
    void gather(Station& station, float arc, float freedom) const {
        const float t = arc / gauge_;
        const int clump = (2 * clump_.first) + yarn_.axis;
        const float middle = static_cast<float>(clump_.first + clump_.last) / 2;
        const float pitch = grid_.pitch[1 - yarn_.axis];
        const float diameter = 2 * free_radius(surface_.linear_density[yarn_.axis]);
        const float tightness = positive_part(1 - (0.8f * diameter / pitch)) *
                                (0.8f + (0.5f * wander(clinging, clump, t / 25)));
        const bool strays = chance(straying, id()) < 0.16f;
        const float sideways = ((middle - static_cast<float>(yarn_.yarn)) * tightness) +
                               (1.6f * mottle(swaying, t / 60, middle / 8)) +
                               (0.9f * wander(swaying, clump, t / 30)) +
                               ((strays ? 1.9f : 0.3f) * wander(straying, id(), t / 17)) +
                               (0.13f * wander(kinking, id(), t / 5));
        const float upward =
            (1.5f * wander(lifting, clump, t / 28)) + (0.55f * wander(lifting, -id(), t / 11));
        station.shift = sideways * pitch * freedom;
        station.lift = upward * gauge_ * freedom;
        station.cling = abs(station.sideways) * 1.1f * chance(clinging, id(), -2) * freedom;
    }

    // Knots lie at fixed places of the yarn, so that they keep their hair as the hole grows.
    void lay_on_mesh() {
        struct Stop {
            Station station;
            float along = 0;
            float arc = 0;
        };
        const int per_span = grid_.per_span[yarn_.axis];
        const int stride = max(static_cast<int>(std::lround(knot_spacing * gauge_ / pitch_)), 1);
        std::vector<Stop> stops;
        float gained = 0;  // m, in gaping spans
        const auto stop_at = [&](float along, int owner) {
            stops.push_back({station_at(along, owner), along, (along * pitch_) + gained});
        };
        const auto from = static_cast<float>(yarn_.from);
        const auto to = static_cast<float>(yarn_.to);
        const float root = yarn_.held[0] ? root_depth * gauge_ / pitch_ : 0;
        const float first = max(from - root, static_cast<float>(grid_.first[yarn_.axis]));
        const float last = min(to + root, static_cast<float>(grid_.last[yarn_.axis] + 1));
        if (first < from) stop_at(first, yarn_.from - 1);
        stop_at(from, yarn_.from);
        for (int along = yarn_.from + 1; along < yarn_.to; ++along) {
            const int node = grid_.node(yarn_.axis, yarn_.yarn, along - 1);
            if (along % per_span == 0 &&
                mesh_.blocks[node].spans[yarn_.axis] == SpanState::gaping) {
                const float gap = (interlacing_.opening(node, yarn_.axis) + 0.25f) *
                                  static_cast<float>(per_span) * pitch_;
                const int count = static_cast<int>(gap / (knot_spacing * gauge_)) + 1;
                for (int i = 0; i < count; ++i) {
                    const float onward = (static_cast<float>(i) + 0.5f) / static_cast<float>(count);
                    stop_at(static_cast<float>(along), along - 1);
                    stops.back().station.onward = onward;
                    stops.back().along += (onward - 0.5f) * 0.5f;
                    stops.back().arc += onward * gap;
                }
                gained += gap;
            } else if ((along + yarn_.yarn) % stride == 0 &&
                       min(along - yarn_.from, yarn_.to - along) * 2 >= stride) {
                stop_at(static_cast<float>(along), along);
            }
        }
        stop_at(to, yarn_.to - 1);
        if (last > to) stop_at(last, yarn_.to);

        for (Stop& stop : stops) {
            const float to_end =
                positive_part(min(stop.arc - (from * pitch_), (to * pitch_) + gained - stop.arc));
            add_knot(stop.station, stop.along, stop.arc, yarn_.held[0] ? to_end : 1,
                     yarn_.held[0] ? 1 : to_end);
            gather(courses_.stations.back(), stop.arc, courses_.knots.back().freedom);
        }
    }

    // Tufts and bare stretches alternate, or the rim looks like fur. Neighbours curl together.
    TailSpec tail_spec(float root, float way) const {
        const float x = static_cast<float>(yarn_.yarn) * grid_.pitch[1 - yarn_.axis] / gauge_;
        const float y =
            (root * pitch_ / gauge_) + (way * 100) + static_cast<float>(1000 * yarn_.axis);
        const int place = static_cast<int>(root);
        const float tuft = 1 + (0.9f * mottle(tufting, x / 6, y / 12));
        const float drawn_out =
            gauge_ * (1.5f + (tuft * 3.8f * square(chance(tufting, id(), place))));
        TailSpec spec;
        spec.length = (static_cast<float>(yarn_.to - yarn_.from) * pitch_) + drawn_out;
        spec.links =
            clamp(static_cast<int>(spec.length / (link_length * gauge_)) + 1, 2, most_links);
        // Rubbing brushes the ends up toward the front.
        const float fading = to_share(
            surface_.crossings[grid_.index(yarn_.axis, yarn_.yarn, crossing_at(root))].fading);
        // Twist survives in some, and stiffens them.
        spec.stiffness = fibre_stiffness * (0.7f + square(chance(curling, id(), -3)));
        const float density = surface_.linear_density[yarn_.axis];
        spec.drag = air_drag * 2 * free_radius(density) / (density * thickness_);

        // A long tail still clings to its clump, and a stub goes more its own way.
        const int clump = (2 * clump_.first) + yarn_.axis;
        const float alone = 0.15f + (0.3f / (1 + square(spec.length / (10 * gauge_))));
        std::array<std::array<float, 2>, 2> turns = {};  // the splay and the curl, across and up
        for (int i = 0; i < 4; ++i) {
            const Stream stream = i < 2 ? splaying : curling;
            turns[i / 2][i % 2] =
                (0.45f * mottle(stream, x / 9, (y / 14) + static_cast<float>(50 * i))) +
                ((0.55f - alone) * scatter(stream, clump, -1 - i)) +
                (alone * scatter(stream, id(), (4 * place) + i));
        }
        for (int i = 0; i < spec.links; ++i) {
            const float s = (static_cast<float>(i) + 0.5f) / static_cast<float>(spec.links) *
                            spec.length / gauge_;
            // The curl's radius is 10 gauges or more, and wanders along a long tail.
            const auto angle = [&](int side) {
                const float wavy = (0.7f * wander(kinking, (2 * clump) + side, s / 14)) +
                                   (0.3f * wander(straying, (2 * id()) + side, s / 9));
                return (0.75f * turns[0][side]) + (0.12f * min(s, 14.0f) * turns[1][side]) +
                       (0.7f * min(s / 20, 1.0f) * wavy);
            };
            const float across = angle(0);
            const float up = angle(1) + (0.5f * fading);
            spec.rest[i] = {std::cos(across) * std::cos(up), std::sin(across) * std::cos(up),
                            std::sin(up)};
        }
        return spec;
    }

    TailSpec lay_tail() {
        const float way = yarn_.held[0] ? 1 : -1;
        const auto root = static_cast<float>(yarn_.held[0] ? yarn_.from : yarn_.to);
        const TailSpec spec = tail_spec(root, way);
        const int holder = crossing_at(root - (way / 2));
        const int pieces =
            max(static_cast<int>(std::lround(spec.length / (knot_spacing * gauge_))), 2);
        for (int i = -1; i <= pieces; ++i) {
            const float s = i < 0
                                ? -root_depth * gauge_
                                : spec.length * static_cast<float>(i) / static_cast<float>(pieces);
            const float along = root + (way * s / pitch_);
            add_knot(station_at(i < 0 ? along : root, holder), positive_part(along),
                     way * along * pitch_, positive_part(s), spec.length - s);
        }
        return spec;
    }

    const Surface& surface_;
    const Mesh& mesh_;
    const Interlacing& interlacing_;
    const YarnGrid& grid_;
    Courses& courses_;
    LooseYarn yarn_;
    Clump clump_;
    float pitch_;  // m from crossing to crossing along the yarn
    float gauge_;
    float thickness_;
};

}  // namespace

float free_radius(float linear_density) {
    return std::sqrt(linear_density / (std::numbers::pi_v<float> * cotton_density * packing));
}

void lay_courses(const Surface& surface, const Mesh& mesh, const Interlacing& interlacing,
                 Courses& courses) {
    courses.threads.clear();
    courses.knots.clear();
    courses.stations.clear();
    for (const LooseYarn& yarn : find_loose_yarns(surface, mesh, interlacing))
        CourseLayer(surface, mesh, interlacing, courses, yarn).lay();
}

}  // namespace tatter::fray
