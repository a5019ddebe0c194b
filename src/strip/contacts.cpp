#include "strip/contacts.hpp"

#include <numbers>
#include <numeric>

namespace tatter::strip {
namespace {

constexpr int nudging_sweeps = 12;

// A point at `offset` from the start of `edge`, both changing linearly over a step. If the point
// ends up having passed through the edge, returns the side that it came from (1 is left); else 0.
double side_crossed_from(Vec2 offset, Vec2 offset_change, Vec2 edge, Vec2 edge_change) {
    const double a = cross(edge_change, offset_change);
    const double b = cross(edge, offset_change) + cross(edge_change, offset);
    const double c = cross(edge, offset);
    const double discriminant = b * b - 4 * a * c;
    if (discriminant <= 0) return 0;
    const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
    double side = 0;
    for (const double time : {c / q, a != 0 ? q / a : -1.0}) {
        if (time < 0 || time > 1) continue;
        const Vec2 then = edge + edge_change * time;
        const double share = dot(offset + offset_change * time, then) / dot(then, then);
        if (abs(share - 0.5) <= 0.5 + 1e-9) side += 2 * a * time + b < 0 ? 1 : -1;
    }
    return side;
}

// A counting sort by node, which starts at -1, and then a sort of each node's few pairs.
std::vector<NearPair> in_order(const std::vector<NearPair>& pairs, int nodes) {
    std::vector<int> next(nodes + 2);
    for (const NearPair& pair : pairs) ++next[pair.node + 2];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<NearPair> sorted(pairs.size());
    for (const NearPair& pair : pairs) sorted[next[pair.node + 1]++] = pair;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        for (std::size_t k = i; k > 0 && sorted[k] < sorted[k - 1]; --k)
            std::swap(sorted[k], sorted[k - 1]);
    }
    return sorted;
}

}  // namespace

void Contacts::keep(Archive& archive, const Nodes& nodes) {
    archive.keep(around_, contacts_, posts_, leashes_, sought_radius_, balanced_);
    if (!archive.loading() || posts_.size() != nodes.size()) return;  // or they are sought anew
    Archive::check(leashes_.size() == nodes.size());
    for (const Contact& contact : contacts_) {
        const auto [node, segment] = contact.pair;
        Archive::check(min(node, segment) >= -1 && max(node, segment) >= 0 &&
                       node < std::ssize(nodes) && segment < std::ssize(nodes) - 1);
    }
}

void Contacts::forget() {
    contacts_.clear();
    posts_.clear();
}

void Contacts::begin(const Nodes& nodes, const Surroundings& around, std::span<const Vec2> moves) {
    around_ = around;
    balanced_ = false;
    bool holds = posts_.size() == nodes.size();
    if (around.drum && length(around.drum->exit) > sought_radius_) holds = false;
    for (std::size_t i = 0; holds && i < nodes.size(); ++i) {
        for (const Vec2 stray : {nodes[i].at - posts_[i], nodes[i].at + moves[i] - posts_[i]})
            holds = holds && dot(stray, stray) <= square(leashes_[i]);
    }
    if (holds) {
        measure_start(nodes);
    } else {
        seek(nodes, moves);
    }
}

void Contacts::cover(const Nodes& nodes, std::span<const Vec2> moves) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Vec2 stray = nodes[i].at + moves[i] - posts_[i];
        if (dot(stray, stray) > square(leashes_[i])) {
            seek(nodes, moves);
            return;
        }
    }
}

void Contacts::seek(const Nodes& nodes, std::span<const Vec2> moves) {
    const int count = static_cast<int>(nodes.size());
    posts_.resize(count);
    leashes_.resize(count);
    for (int i = 0; i < count; ++i) {
        posts_[i] = nodes[i].at;
        leashes_[i] = law_.skin + 2 * length(moves[i]);
    }
    std::vector<NearPair> pairs;
    pairs.reserve(contacts_.size() + contacts_.size() / 4);
    if (around_.drum) {
        sought_radius_ = length(around_.drum->exit) + law_.skin;
        for (int i = 0; i + 1 < count; ++i) {
            if (!nodes[i].joined) continue;
            const Vec2 a = nodes[i].at;
            const Vec2 b = nodes[i + 1].at;
            const double slack = law_.thickness + max(leashes_[i], leashes_[i + 1]);
            if (length(mix(a, b, nearest_share({}, a, b))) <= sought_radius_ + slack)
                pairs.push_back({the_drum, i});
        }
    }
    for (int i = 0; around_.floor && i < count; ++i) {
        if (nodes[i].at.y - leashes_[i] <= *around_.floor) pairs.push_back({i, the_floor});
    }
    find_near_pairs(nodes, leashes_, law_.thickness, pairs);

    std::vector<Contact> found;
    found.reserve(pairs.size());
    auto known = contacts_.begin();
    for (const NearPair& pair : in_order(pairs, count)) {
        while (known != contacts_.end() && known->pair < pair) ++known;
        const bool kept = known != contacts_.end() && known->pair == pair;
        found.push_back(kept ? *known : Contact{.pair = pair});
    }
    contacts_ = std::move(found);
    measure_start(nodes);
}

double Contacts::drum_reach(const Nodes& nodes, int segment) const {
    const auto [exit, along] = *around_.drum;
    const Node& node = nodes[segment + 1];
    if (&node == &nodes.back()) {
        // It ends on the roll, so it may lie as deep as a chord does.
        const double chord = node.along - nodes[segment].along;
        return std::sqrt(positive_part(dot(exit, exit) - square(chord) / 4));
    }
    const double radius = length(exit);
    const double paper = along - node.along;
    const double spiral = law_.thickness * paper / (2 * std::numbers::pi * radius);
    const double detour = positive_part(paper - radius * angle_between(node.at, exit));
    return radius + min(law_.thickness, spiral + neighbourly * detour);
}

void Contacts::measure_start(const Nodes& nodes) {
    for (Contact& contact : contacts_) {
        const auto [node, segment] = contact.pair;
        contact.reach = law_.thickness;
        if (segment == the_floor) {
            contact.distance = nodes[node].at.y - *around_.floor + law_.thickness;
            continue;
        }
        const Node& a = nodes[segment];
        const Node& b = nodes[segment + 1];
        const Vec2 p = node == the_drum ? Vec2{} : nodes[node].at;
        contact.distance = length(p - mix(a.at, b.at, nearest_share(p, a.at, b.at)));
        if (node == the_drum) {
            contact.reach = drum_reach(nodes, segment);
        } else if (nodes[node].piece == a.piece) {
            const double between = max(a.along - nodes[node].along, nodes[node].along - b.along);
            contact.reach = min(law_.thickness, neighbourly * between);
        }
    }
}

Contacts::Touch Contacts::touch(const Contact& contact, const Nodes& nodes,
                                std::span<const Vec2> moves) const {
    const auto [node, segment] = contact.pair;
    if (segment == the_floor)
        return {contact.reach - contact.distance - moves[node].y, {0, 1}, moves[node], 0};

    const Vec2 move = node == the_drum ? Vec2{} : moves[node];
    const Vec2 from_a = move - moves[segment];
    const Vec2 from_b = move - moves[segment + 1];
    const double travel = max(dot(from_a, from_a), dot(from_b, from_b));  // squared
    const double clear = contact.distance - contact.reach;
    if (clear > 0 && travel < square(clear)) return {};

    const Vec2 old_offset = (node == the_drum ? Vec2{} : nodes[node].at) - nodes[segment].at;
    const Vec2 old_edge = nodes[segment + 1].at - nodes[segment].at;
    const Vec2 offset = old_offset + from_a;
    const Vec2 edge = old_edge + from_a - from_b;
    const double share = nearest_share(offset, {}, edge);
    const Vec2 motion = mix(from_a, from_b, share);
    if (travel >= square(contact.distance)) {
        const double side = side_crossed_from(old_offset, from_a, old_edge, from_a - from_b);
        if (side != 0) {
            const Vec2 normal = normalized(left_of(edge)) * side;
            return {contact.reach + abs(dot(normal, offset)), normal, motion, share};
        }
    }
    const Vec2 gap = offset - edge * share;
    if (dot(gap, gap) >= square(contact.reach)) return {};
    const double distance = length(gap);
    return {contact.reach - distance, gap / (distance + 1e-30), motion, share};
}

double Contacts::friction_of(const Contact& contact) const {
    if (contact.pair.node == the_drum) return 0;
    return contact.pair.segment == the_floor ? law_.floor_friction : law_.friction;
}

void Contacts::press(const Nodes& nodes, std::span<const Vec2> moves, System& system) {
    cover(nodes, moves);
    for (Contact& contact : contacts_) {
        const Touch now = touch(contact, nodes, moves);
        if (now.depth <= 0) {
            contact.pressing = false;
            contact.force = 0;
            continue;
        }
        // Friction takes its bound from a pressure that has been balanced, never from a guess.
        const double pressure = law_.stiffness * now.depth;
        if (balanced_) contact.force = contact.pressing ? pressure : 0;
        contact.pressing = true;

        // A spring while it sticks. While it slides, the secant, which cannot overshoot, unless
        // it slides too fast for friction to turn it round within a step.
        const Vec2 tangent = left_of(now.normal);
        const double slip = contact.shear + dot(now.motion, tangent);
        const double grip =
            min(law_.stiffness, friction_of(contact) * contact.force / (abs(slip) + 1e-30));
        const Vec2 force = now.normal * pressure - tangent * (grip * slip);
        const Mat2 stiffness =
            axial(now.normal, law_.stiffness, grip < law_.inertia / 8 ? 0 : grip);
        const auto [node, segment] = contact.pair;
        if (segment == the_floor) {
            system[node].force += force;
            system[node].self += stiffness;
        } else if (node == the_drum) {
            system.push({segment, now.share}, -force, stiffness);
        } else {
            system.push_apart(node, {segment, now.share}, force, stiffness);
        }
    }
    balanced_ = true;
}

// One sweep over the contacts that are too deep: it nudges them apart, or else halts their nodes
// where the step began, which is always safe. Returns whether there were any.
bool Contacts::correct(const Nodes& nodes, std::span<Vec2> moves, bool halt) {
    cover(nodes, moves);
    // A node that is still wound is not nudged, or paper could slip between it and the roll.
    const int wound = static_cast<int>(nodes.size()) - (around_.drum ? 1 : 0);
    bool any = false;
    for (const Contact& contact : contacts_) {
        const Touch now = touch(contact, nodes, moves);
        const double most = give * min(law_.thickness, contact.reach);
        if (now.depth <= max(most, contact.reach - contact.distance + 1e-9 * most)) continue;
        any = true;
        const auto [node, segment] = contact.pair;
        const double own = node == the_drum || node == wound ? 0 : 1;
        const double other = segment == the_floor   ? 0
                             : segment + 1 == wound ? square(1 - now.share)
                                                    : square(1 - now.share) + square(now.share);
        const Vec2 nudge = now.normal * ((now.depth - most / 2) / max(own + other, 0.25));
        const auto shift = [&](int index, double weight) {
            if (halt) {
                moves[index] = {};
            } else if (index != wound) {
                moves[index] += nudge * weight;
            }
        };
        if (node != the_drum) shift(node, 1);
        if (segment != the_floor) {
            shift(segment, now.share - 1);
            shift(segment + 1, -now.share);
        }
    }
    return any;
}

void Contacts::finish(const Nodes& nodes, std::span<Vec2> moves, std::vector<char>& touching) {
    for (int sweep = 0; correct(nodes, moves, sweep >= nudging_sweeps);) ++sweep;

    touching.assign(nodes.size(), 0);
    for (Contact& contact : contacts_) {
        const Touch now = contact.pressing ? touch(contact, nodes, moves) : Touch{};
        contact.pressing = now.depth > 0;
        contact.force = law_.stiffness * positive_part(now.depth);
        const double most = friction_of(contact) * positive_part(now.depth);
        contact.shear = clamp(contact.shear + dot(now.motion, left_of(now.normal)), -most, most);
        if (!contact.pressing) continue;
        const auto [node, segment] = contact.pair;
        if (node != the_drum) touching[node] = 1;
        if (segment != the_floor) touching[segment] = touching[segment + 1] = 1;
    }
}

}  // namespace tatter::strip
