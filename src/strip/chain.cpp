#include "strip/chain.hpp"

namespace tatter::strip {
namespace {

// Stiffnesses as multiples of a node's mass over the step squared.
constexpr double stretch_stiffness = 1e6;
constexpr double contact_stiffness = 200;

constexpr double sharpest_exit = 1.75;  // radians that paper may turn as it leaves the roll
constexpr double most_length = 1.5;     // of a segment, in spacings
constexpr double least_length = 0.5;

constexpr int most_iterations = 8;
constexpr double tolerance = 0.002;  // of an update, in thicknesses or spacings, whichever is less

double inertia_of(const ChainLaw& law) {
    return law.density * law.spacing / square(law.step);
}

ContactLaw contact_law(const ChainLaw& law) {
    return {law.thickness,      contact_stiffness * inertia_of(law),
            inertia_of(law),    law.friction,
            law.floor_friction, law.spacing / 10};
}

}  // namespace

Chain::Chain(const ChainLaw& law)
    : law_(law), rigid_(stretch_stiffness * inertia_of(law)), contacts_(contact_law(law)) {}

void Chain::set_law(const ChainLaw& law) {
    for (Node& node : nodes_) {
        node.mass *= law.density / law_.density;
        node.hinge = law.bending / law.spacing;
    }
    law_ = law;
    rigid_ = stretch_stiffness * inertia_of(law);
    contacts_.set_law(contact_law(law));
}

void Chain::keep(Archive& archive) {
    archive.keep(nodes_);
    contacts_.keep(archive, nodes_);
    archive.keep(last_step_);
    if (!archive.loading()) return;
    Archive::check(nodes_.size() >= 2 && nodes_[0].along >= 0 && nodes_[0].piece == 0 &&
                   nodes_[0].joined && !nodes_.back().joined);
    for (std::size_t i = 1; i < nodes_.size(); ++i) {
        const Node& before = nodes_[i - 1];
        const Node& node = nodes_[i];
        const double spacings = (node.along - before.along) / law_.spacing;
        Archive::check((before.joined || node.joined) && spacings > (before.joined ? 0.1 : 0) &&
                       spacings < 1.1 && node.piece == before.piece + (before.joined ? 0 : 1));
    }
    for (const Node& node : nodes_) {
        const double share = node.mass / (law_.density * law_.spacing);
        Archive::check(share > 0.1 && share < 1.1 && node.hinge >= 0);
    }
}

Node& Chain::extend(Vec2 at) {
    Node node;
    node.at = at;
    node.hinge = law_.bending / law_.spacing;
    if (!nodes_.empty()) {
        Node& last = nodes_.back();
        node.mass = law_.density * law_.spacing / 2;
        node.along = (std::round(last.along / law_.spacing) + 1) * law_.spacing;
        node.piece = last.piece;
        last.mass += node.mass;
        last.joined = true;
        if (nodes_.size() > 1) last.tension = nodes_[nodes_.size() - 2].tension;
    }
    return nodes_.emplace_back(node);
}

void Chain::shorten() {
    nodes_.pop_back();
    nodes_.back().mass -= law_.density * law_.spacing / 2;
    nodes_.back().joined = false;
}

void Chain::split(int node) {
    nodes_[node].mass /= 2;
    nodes_[node].perforated = false;
    nodes_.insert(nodes_.begin() + node, Node(nodes_[node]));
    const double share = min(law_.thickness / 2 / law_.spacing, 0.4);
    const auto draw_back = [&](Node& end, const Node& inner) {
        end.at = mix(end.at, inner.at, share);
        end.along = std::lerp(end.along, inner.along, share);
    };
    draw_back(nodes_[node], nodes_[node - 1]);
    draw_back(nodes_[node + 1], nodes_[node + 2]);
    nodes_[node].joined = false;
    for (std::size_t i = node + 1; i < nodes_.size(); ++i) ++nodes_[i].piece;
    for (Node& each : nodes_) {
        each.tension = each.load = 0;
        each.smooth = false;
    }
    contacts_.forget();
}

// BDF2 for a step of any length, or backward Euler for a node that has just struck something.
void Chain::predict(double seconds, const Surroundings& around) {
    const double ratio = last_step_ > 0 ? seconds / last_step_ : 0;
    const bool steady = ratio > 0 && ratio <= 2;  // BDF2 is unstable on steps that grow faster
    const int count = static_cast<int>(nodes_.size());
    glides_.resize(count);
    moves_.resize(count);
    for (int i = 0; i < count; ++i) {
        const Node& node = nodes_[i];
        const bool smooth = steady && node.smooth;
        const double history = smooth ? square(ratio) / (1 + 2 * ratio) : 0;
        Glide& glide = glides_[i];
        glide.lead = smooth ? seconds * (1 + ratio) / (1 + 2 * ratio) : seconds;
        glide.carried = node.moved * history;

        const Vec2 heading = normalized(nodes_[node.joined ? i + 1 : i].at -
                                        nodes_[i > 0 && nodes_[i - 1].joined ? i - 1 : i].at);
        const Mat2 drag = axial(heading, law_.drag_along, law_.drag_across);
        const double rate = 1 / glide.lead;
        const Vec2 velocity = node.velocity + node.gained * history;
        glide.stiffness = (drag + Mat2{{rate, 0}, {0, rate}}) * (node.mass * rate);
        glide.force = (velocity * rate + around.gravity + drag * around.wind) * node.mass +
                      glide.stiffness * glide.carried;
        moves_[i] = glide.carried + velocity * glide.lead;
    }
}

void Chain::measure_segments() {
    segments_.resize(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (!nodes_[i].joined) continue;
        const Vec2 edge = nodes_[i + 1].at - nodes_[i].at + moves_[i + 1] - moves_[i];
        const double size = length(edge) + 1e-9 * law_.spacing;
        segments_[i] = {edge / size, size};
    }
}

// Tension is an unknown of its own. Taken from the stretch of a guess it would be enormous, and
// would freeze the segment's direction.
void Chain::add_stretching() {
    for (int i = 0; i + 1 < static_cast<int>(nodes_.size()); ++i) {
        if (!nodes_[i].joined) continue;
        const auto [heading, size] = segments_[i];
        const Vec2 pull = heading * (rigid_ * (size - (nodes_[i + 1].along - nodes_[i].along)));
        const Mat2 stiffness = axial(heading, rigid_, abs(nodes_[i].tension) / size);
        system_[i].force += pull;
        system_[i].self += stiffness;
        system_[i + 1].force -= pull;
        system_[i + 1].self += stiffness;
        system_[i + 1].previous -= stiffness;
    }
}

void Chain::add_bending(double seconds, const Anchor* anchor) {
    const int last = static_cast<int>(nodes_.size()) - 1;
    const double viscous = law_.bending_damping / seconds;
    for (int i = 1; i < last; ++i) {
        const Node& node = nodes_[i];
        if (!node.joined || !nodes_[i - 1].joined) continue;
        const Segment& in = segments_[i - 1];
        const Segment& out = segments_[i];
        const double turn = angle_between(in.heading, out.heading);
        // The gradient of the turn at the three nodes.
        const Vec2 before = left_of(in.heading) / in.length;
        const Vec2 after = left_of(out.heading) / out.length;
        const Vec2 here = -(before + after);
        const double turned =
            dot(before, moves_[i - 1]) + dot(here, moves_[i]) + dot(after, moves_[i + 1]);
        const double moment = node.hinge * (turn - node.kink + viscous * turned);
        const double stiffness = node.hinge * (1 + viscous);
        system_[i - 1].force -= before * moment;
        system_[i - 1].self += outer(before * stiffness, before);
        system_[i].force -= here * moment;
        system_[i].self += outer(here * stiffness, here);
        system_[i].previous += outer(here * stiffness, before);
        system_[i + 1].force -= after * moment;
        system_[i + 1].self += outer(after * stiffness, after);
        system_[i + 1].previous += outer(after * stiffness, here);
        system_[i + 1].second += outer(after * stiffness, before);
    }
    if (anchor == nullptr) return;

    // The turn at a clamp is spread over half a segment.
    const Segment& in = segments_[last - 1];
    const double hinge = 2 * law_.bending / law_.spacing;
    const Vec2 gradient = left_of(in.heading) / in.length;
    const double turn = angle_between(in.heading, anchor->heading);
    // Folded right back, it would lie in the paper that is still wound. So it meets a stop.
    const double excess = turn - clamp(turn, -sharpest_exit, sharpest_exit);
    const double stop = excess != 0 ? rigid_ * square(law_.spacing) : 0;
    const Vec2 force = gradient * (hinge * turn + stop * excess);
    const Mat2 stiffness = outer(gradient * (hinge + stop), gradient);
    system_[last - 1].force -= force;
    system_[last - 1].self += stiffness;
    system_[last].force += force;
    system_[last].self += stiffness;
    system_[last].previous -= stiffness;
}

double Chain::anchor_slip(const Anchor& anchor) const {
    return dot(anchor.at - nodes_.back().at - moves_.back(), anchor.heading);
}

void Chain::add_anchor(const Anchor& anchor, double seconds, bool slipping) {
    System::Row& row = system_[static_cast<int>(nodes_.size()) - 1];
    const Mat2 stiffness =
        axial(anchor.heading, slipping ? anchor.mass / square(seconds) : rigid_, rigid_);
    row.force += stiffness * (anchor.at - nodes_.back().at - moves_.back());
    if (slipping) row.force += anchor.heading * anchor.brake;
    row.self += stiffness;
}

// The anchor is no stiffer than the paper, which a jam can leave far from its length.
void Chain::hold_to_roll(const Anchor& anchor) {
    const Vec2 inward = left_of(anchor.heading);
    const double lift = dot(anchor.at - nodes_.back().at - moves_.back(), inward);
    const double most = Contacts::give * law_.thickness;
    moves_.back() += inward * (lift - clamp(lift, -most, most));
}

void Chain::add_tethers(std::span<Tether> tethers) {
    for (Tether& tether : tethers) {
        const auto [i, share] = tether.spot;
        const Vec2 gap =
            tether.to - mix(nodes_[i].at + moves_[i], nodes_[i + 1].at + moves_[i + 1], share);
        const double stiffness = min(tether.stiffness, tether.most_force / (length(gap) + 1e-30));
        tether.force = stiffness * length(gap);
        system_.push(tether.spot, gap * stiffness, {{stiffness, 0}, {0, stiffness}});
    }
}

// Adds as much of an update as turns no segment far. Returns the update's size.
double Chain::take(const std::vector<Vec2>& update) {
    double largest = 0;
    double swing = 0;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        largest = max(largest, dot(update[i], update[i]));
        if (!nodes_[i].joined) continue;
        const auto [heading, size] = segments_[i];
        const Vec2 change = update[i + 1] - update[i];
        const double rest = nodes_[i + 1].along - nodes_[i].along;
        nodes_[i].tension = rigid_ * (size + dot(heading, change) - rest);
        swing = max(swing, abs(cross(heading, change)) / rest);
    }
    constexpr double most_swing = 0.5;
    const double share = swing > most_swing ? most_swing / swing : 1;
    for (std::size_t i = 0; i < nodes_.size(); ++i) moves_[i] += update[i] * share;
    return std::sqrt(largest);
}

// Whether the moves would leave the paper stretched, crushed or folded past its stop, and more so
// than it is.
bool Chain::goes_astray(const Anchor* anchor) const {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (!nodes_[i].joined) continue;
        const Vec2 edge = nodes_[i + 1].at - nodes_[i].at;
        const Vec2 next = edge + moves_[i + 1] - moves_[i];
        const double was = dot(edge, edge);
        if (dot(next, next) > max(square(most_length * law_.spacing), square(1.001) * was) ||
            dot(next, next) < min(square(least_length * law_.spacing), square(0.999) * was))
            return true;
        if (anchor == nullptr || i + 2 < nodes_.size()) continue;
        const auto turn = [&](Vec2 way) { return abs(angle_between(way, anchor->heading)); };
        if (turn(next) > max(1.2 * sharpest_exit, turn(edge) + 1e-3)) return true;
    }
    return false;
}

// A gale can keep the solve from converging, and the next would then fling the paper. So the chain
// goes only as far as leaves it sound.
void Chain::finish(const Anchor* anchor) {
    constexpr int most_halvings = 20;
    for (int halvings = 0;; ++halvings) {
        if (!goes_astray(anchor)) {
            contacts_.finish(nodes_, moves_, touching_);
            if (!goes_astray(anchor)) return;
        }
        for (Vec2& move : moves_) move = halvings < most_halvings ? move / 2.0 : Vec2{};
        for (Node& node : nodes_) node.tension = 0;
    }
}

void Chain::commit(double seconds) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        Node& node = nodes_[i];
        node.smooth = touching_[i] == 0;
        const Vec2 velocity =
            node.smooth ? (moves_[i] - glides_[i].carried) / glides_[i].lead : moves_[i] / seconds;
        node.at += moves_[i];
        node.moved = moves_[i];
        node.gained = velocity - node.velocity;
        node.velocity = velocity;
    }
    last_step_ = seconds;
}

void Chain::step(double seconds, const Surroundings& around, Anchor* anchor,
                 std::span<Tether> tethers) {
    const int count = static_cast<int>(nodes_.size());
    const double small = tolerance * min(law_.thickness, law_.spacing);
    const double negligible = 1e-2 * inertia_of(law_) * square(small);
    predict(seconds, around);
    if (anchor != nullptr) moves_.back() = anchor->at - nodes_.back().at;
    contacts_.begin(nodes_, around, moves_);

    bool slipping = anchor != nullptr && nodes_[count - 2].tension > anchor->brake;
    bool settled = false;
    for (int iteration = 0; iteration < most_iterations && !settled; ++iteration) {
        system_.clear(count);
        for (int i = 0; i < count; ++i) {
            system_[i].self = glides_[i].stiffness;
            system_[i].force = glides_[i].force - glides_[i].stiffness * moves_[i];
        }
        measure_segments();
        add_stretching();
        add_bending(seconds, anchor);
        if (anchor != nullptr) add_anchor(*anchor, seconds, slipping);
        add_tethers(tethers);
        contacts_.press(nodes_, moves_, system_);
        settled = take(system_.solve(negligible)) < small;
        if (anchor != nullptr) {
            const bool slips = anchor_slip(*anchor) > (slipping ? 0 : anchor->brake / rigid_);
            settled = settled && slips == slipping;
            slipping = slips;
        }
    }
    if (anchor != nullptr) hold_to_roll(*anchor);
    finish(anchor);
    if (anchor != nullptr) anchor->slip = slipping ? positive_part(anchor_slip(*anchor)) : 0;
    commit(seconds);
}

}  // namespace tatter::strip
