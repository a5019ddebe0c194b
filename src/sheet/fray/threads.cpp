#include "sheet/fray/threads.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "sheet/parallel.hpp"

namespace tatter::fray {
namespace {

constexpr int knots_for_a_thread = 4000;
constexpr double longest_leap = 1;  // s
// A cantilever's tip droops by g L^3 / (8 stiffness) of its length L. Under this share at 1 g, a
// tail just keeps its rest shape.
constexpr float least_droop = 0.01f;
constexpr float standard_gravity = 9.81f;

bool droops(const TailSpec& spec) {
    return standard_gravity * spec.length * square(spec.length) > 8 * spec.stiffness * least_droop;
}

// A tail keeps its tip while the cloth at its root unravels.
auto tip_of(const LooseYarn& yarn) {
    return std::tuple(yarn.axis, yarn.yarn, yarn.held[0], yarn.held[0] ? yarn.to : yarn.from);
}

// Smooth between the middles of the links. `s` is in metres from the root.
Vec3f direction_at(const TailSpec& spec, const Directions& directions, float s) {
    const auto links = static_cast<float>(spec.links);
    const float place = clamp((s / spec.length * links) - 0.5f, 0.0f, links - 1);
    const int link = min(static_cast<int>(place), spec.links - 2);
    const float share = place - static_cast<float>(link);
    return normalized((directions[link] * (1 - share)) + (directions[link + 1] * share));
}

float middle_of_link(const TailSpec& spec, int link) {
    return (static_cast<float>(link) + 0.5f) / static_cast<float>(spec.links) * spec.length;
}

// A new tail starts out where its yarn lay.
Directions as_woven(const Surface& surface, const Mesh& mesh, const Course& course) {
    const YarnGrid grid(surface);
    const LooseYarn& yarn = course.yarn;
    const float way = yarn.held[0] ? 1 : -1;
    Directions directions;
    for (int link = 0; link < course.tail.links; ++link) {
        const auto crossings =
            static_cast<int>(middle_of_link(course.tail, link) / grid.pitch[yarn.axis]);
        const int along = yarn.held[0] ? min(yarn.from + crossings, yarn.to - 1)
                                       : max(yarn.to - 1 - crossings, yarn.from);
        directions[link] =
            mesh.blocks[grid.node(yarn.axis, yarn.yarn, along)].direction(yarn.axis) * way;
    }
    return directions;
}

Directions taken_over(const Tail& old, const TailSpec& spec) {
    Directions directions;
    for (int link = 0; link < spec.links; ++link) {
        directions[link] =
            direction_at(old.spec(), old.directions(),
                         middle_of_link(spec, link) + old.spec().length - spec.length);
    }
    return directions;
}

TailRoot between(const TailRoot& from, const TailRoot& to, float share) {
    if (share > 0.9999f) return to;
    return {from.position + ((to.position - from.position) * share),
            from.axes + ((to.axes - from.axes) * share)};
}

std::int64_t steps_until(double time) {
    return static_cast<std::int64_t>(std::floor((time * Tail::rate) + 1e-4));
}

Vec3f point_of(const NodeBlock& block, int axis, float forward, float sideways) {
    return axis == 0 ? block.point(forward, sideways) : block.point(sideways, forward);
}

}  // namespace

void Threads::reroute(const Surface& surface, const Mesh& mesh, const Interlacing& interlacing) {
    Courses& courses = spare_courses_;
    lay_courses(surface, mesh, interlacing, courses);
    std::map<decltype(tip_of({})), std::size_t> old;
    for (std::size_t i = 0; i < swings_.size(); ++i) {
        if (swings_[i].tail) old[tip_of(courses_.threads[i].yarn)] = i;
    }
    std::vector<Swing>& swings = spare_swings_;
    swings.clear();
    swings.resize(courses.threads.size());
    for (std::size_t i = 0; i < swings.size(); ++i) {
        const Course& course = courses.threads[i];
        if (!course.yarn.is_tail() || !droops(course.tail)) continue;
        if (const auto found = old.find(tip_of(course.yarn)); found != old.end()) {
            swings[i] = swings_[found->second];
            swings[i].inherited |= courses_.threads[found->second].yarn != course.yarn;
        }
    }
    std::swap(swings_, swings);
    std::swap(courses_, courses);
}

bool Threads::resting() const {
    return std::ranges::all_of(swings_,
                               [](const Swing& one) { return !one.tail || one.tail->resting(); });
}

void Threads::place(const Surface& surface, const Mesh& mesh, double time) {
    if (time_ && (time < *time_ || time > *time_ + longest_leap)) time_.reset();
    const int parts =
        clamp(static_cast<int>(courses_.knots.size()) / knots_for_a_thread, 1, most_threads);
    // Parts take batches in turn, since long tails lie together.
    constexpr std::size_t batch = 32;
    in_parallel(parts, [&](int part) {
        for (std::size_t first = part * batch; first < swings_.size(); first += parts * batch) {
            for (std::size_t i = first; i < min(first + batch, swings_.size()); ++i)
                place_one(surface, mesh, i, time);
        }
    });
    time_ = time;
}

void Threads::place_one(const Surface& surface, const Mesh& mesh, std::size_t thread, double time) {
    const Course& course = courses_.threads[thread];
    follow_mesh(surface, mesh, course, course.yarn.is_tail() ? 2 : course.knots);
    if (!course.yarn.is_tail()) return;
    const TailRoot root = root_of(mesh, course);
    if (droops(course.tail)) swing(surface, mesh, thread, root, time);
    const std::optional<Tail>& tail = swings_[thread].tail;
    trace(course, tail ? tail->directions() : unloaded(course.tail, root));
}

void Threads::follow_mesh(const Surface& surface, const Mesh& mesh, const Course& course,
                          int count) {
    const int axis = course.yarn.axis;
    const std::array step = {1, surface.grid[0]};
    const float span = rest_spans(surface)[1 - axis];
    const int row = course.yarn.yarn / surface.yarns_per_span[1 - axis];
    const auto on_block = [&](const Station& station, int node, float forward) {
        const NodeBlock& block = mesh.blocks[node];
        Vec3f point = point_of(block, axis, forward, station.sideways);
        // Yarns cling to those of the next row until it pulls well away, which hides the rows.
        const int way = station.sideways > 0 ? 1 : -1;
        if (station.cling > 0 && row + way >= 0 && row + way < surface.grid[1 - axis]) {
            const Vec3f gap = point_of(mesh.blocks[node + (way * step[1 - axis])], axis, forward,
                                       station.sideways - static_cast<float>(way)) -
                              point;
            point += gap * (station.cling / (1 + square(dot(gap, gap) / square(1.5f * span))));
        }
        if (station.shift != 0) point += block.direction(1 - axis) * station.shift;
        return point + (block.normal * station.lift);
    };
    const std::span<Knot> knots = std::span(courses_.knots).subspan(course.first_knot, count);
    for (int i = 0; i < count; ++i) {
        const Station& station = courses_.stations[course.first_knot + i];
        Knot& knot = knots[i];
        knot.position = on_block(station, station.node, station.forward);
        knot.normal = mesh.blocks[station.node].normal;
        knot.strain = mesh.vertices[station.node].strain;
        if (station.onward > 0) {
            const Vec3f beyond = on_block(station, station.node + step[axis], -0.5f);
            knot.position += (beyond - knot.position) * station.onward;
        }
    }
    // Rounds the corners that the yarn would turn at nodes.
    for (int sweep = 0; sweep < 2; ++sweep) {
        Vec3f before = knots[0].position;
        for (int i = 1; i + 1 < count; ++i) {
            const Vec3f here = knots[i].position;
            const float share =
                (knots[i].arc - knots[i - 1].arc) / (knots[i + 1].arc - knots[i - 1].arc);
            const Vec3f straight = before + ((knots[i + 1].position - before) * share);
            knots[i].position += (straight - here) * (0.6f * min(3 * knots[i].freedom, 1.0f));
            before = here;
        }
    }
}

TailRoot Threads::root_of(const Mesh& mesh, const Course& course) const {
    const int root = course.first_knot + 1;
    const NodeBlock& block = mesh.blocks[courses_.stations[root].node];
    const float way = course.yarn.held[0] ? 1 : -1;
    return {courses_.knots[root].position,
            {block.direction(course.yarn.axis) * way, block.direction(1 - course.yarn.axis),
             block.normal}};
}

// Steps fall on a fixed grid of times, and between two calls the root moves in a straight line.
void Threads::swing(const Surface& surface, const Mesh& mesh, std::size_t thread,
                    const TailRoot& root, double time) {
    const Course& course = courses_.threads[thread];
    auto& [tail, inherited, last_root] = swings_[thread];
    if (!time_ || (time == *time_ && (!tail || inherited || !same_place(root, last_root)))) {
        tail.emplace(course.tail, Directions{}, root);
        tail->settle(root, surface.gravity);
    } else if (!tail) {
        tail.emplace(course.tail, as_woven(surface, mesh, course), root);
    } else if (inherited) {
        tail = Tail(course.tail, taken_over(*tail, course.tail), root);
    } else {
        for (std::int64_t step = steps_until(*time_) + 1; step <= steps_until(time); ++step) {
            const double share =
                ((static_cast<double>(step) / Tail::rate) - *time_) / (time - *time_);
            tail->step(between(last_root, root, static_cast<float>(share)), surface.gravity);
        }
    }
    inherited = false;
    last_root = root;
}

void Threads::trace(const Course& course, const Directions& directions) {
    const std::span<Knot> knots =
        std::span(courses_.knots).subspan(course.first_knot, course.knots);
    const float piece = course.tail.length / static_cast<float>(course.knots - 2);
    for (int i = 2; i < course.knots; ++i) {
        const Vec3f direction =
            direction_at(course.tail, directions, (static_cast<float>(i) - 1.5f) * piece);
        const Knot& before = knots[i - 1];
        knots[i].position = before.position + (direction * piece);
        knots[i].normal = normalized(before.normal - (direction * dot(direction, before.normal)));
        knots[i].strain = 0;
    }
}

}  // namespace tatter::fray
