#include "strip/strip.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace tatter::strip {
namespace {

constexpr double most_peel = 0.75 * std::numbers::pi;
constexpr double most_travel = 0.75;     // spacings in a substep
constexpr double most_haste = 16;        // the factor by which speed may shorten a substep
constexpr double still_distance = 1e-3;  // widths

// The paper that can hang straight down without reaching the floor.
double hanging_part(const Measures& m) {
    return clamp(m.drop - m.chain.thickness - m.chain.spacing, 0.0, m.tail);
}

bool same_build(const Measures& a, const Measures& b) {
    const auto build = [](const Measures& m) {
        return std::tie(m.chain.spacing, m.panel_nodes, m.roll.length, m.roll.core,
                        m.roll.thickness, m.drop);
    };
    return build(a) == build(b);
}

}  // namespace

Strip::Strip(const Measures& measures, Vec2 gravity, Vec2 wind, bool may_sleep)
    : measures_(measures), roll_(measures.roll, hanging_part(measures)), chain_(measures.chain) {
    const ChainLaw& law = measures.chain;
    around_.gravity = gravity;
    around_.floor = Contacts::give * law.thickness - measures.drop;
    for (int i = 0; i == 0 || i * law.spacing < roll_.paid(); ++i)
        add_node({roll_.radius(), i * law.spacing - roll_.paid()});
    follow_roll(roll_);

    // The rest of the tail is paid out, so that it lies as it would have fallen.
    const double feed = measures.pace * law.step / 2;
    const double patience = 30 * measures.width / measures.pace;
    double furthest = 0;
    for (int waited = 0; waited * law.step < patience && !asleep(); ++waited) {
        if (roll_.paid() < measures.tail && !jammed()) {
            const Roll before = roll_;
            roll_.set(min(roll_.paid() + feed, measures.tail));
            follow_roll(before);
            if (roll_.paid() > furthest) waited = 0;
            furthest = max(furthest, roll_.paid());
            still_for_ = 0;
        }
        step(law.step);
    }
    around_.wind = wind;
    if (length(wind) > 0) still_for_ = 0;
    may_sleep_ = may_sleep;
}

void Strip::change(const Measures& measures, Vec2 gravity, Vec2 wind, bool may_sleep) {
    may_sleep_ = may_sleep;
    if (measures == measures_ && length(gravity - around_.gravity) == 0 &&
        length(wind - around_.wind) == 0)
        return;
    if (!same_build(measures, measures_)) {
        Measures paid_out = measures;
        paid_out.tail = min(roll_.paid(), min(measures.roll.most_paid, measures.longest_tail()));
        *this = Strip(paid_out, gravity, wind, may_sleep);
    }
    measures_ = measures;
    around_.gravity = gravity;
    around_.wind = wind;
    roll_.set_law(measures.roll);
    chain_.set_law(measures.chain);
    for (Node& node : chain_.nodes()) {
        if (node.perforated) perforate(node);
    }
    still_for_ = 0;
}

void Strip::keep(Archive& archive) {
    auto pinches = static_cast<std::uint32_t>(pinch_count_);
    archive.keep(roll_, chain_, around_.drum, torn_at_, peel_, still_for_, resting_at_, pinches);
    pinch_count_ = pinches;
    if (!archive.loading()) return;
    const double end = nodes().back().along;
    const auto tear = std::ranges::find(nodes().rbegin() + 1, nodes().rend(), false, &Node::joined);
    Archive::check(roll_.paid() >= 0 && max(roll_.paid(), end) <= 1.01 * measures_.roll.length &&
                   peel_ >= 0 && peel_ <= most_peel && torn_at_ < end &&
                   torn_at_ >= (tear == nodes().rend() ? 0 : tear->along));
}

double Strip::sleep_delay() const {
    return measures_.width / measures_.pace;
}

bool Strip::jammed() const {
    return nodes()[nodes().size() - 2].tension < -measures_.jam;
}

void Strip::scroll(double length) {
    if (length == 0) return;
    roll_.kick(length / measures_.full_radius);
    still_for_ = 0;
}

double Strip::mass() const {
    double mass = measures_.chain.density * (measures_.roll.length - nodes().back().along);
    for (const Node& node : nodes()) mass += node.mass;
    return mass * measures_.width;
}

std::optional<Spot> Strip::spot_at(double along) const {
    const Nodes& all = nodes();
    if (along > all.back().along) return std::nullopt;
    const auto next = std::ranges::lower_bound(all.begin() + 1, all.end(), along, {}, &Node::along);
    const int i = static_cast<int>(next - all.begin()) - 1;
    const double share = positive_part(along - all[i].along) / (next->along - all[i].along);
    if (all[i].joined) return Spot{i, share};
    return share < 0.5 ? Spot{i - 1, 1} : Spot{i + 1, 0};  // at a tear
}

void Strip::add_node(Vec2 at) {
    perforate(chain_.extend(at));
}

// If that is where a panel ends.
void Strip::perforate(Node& node) const {
    const long station = std::lround(node.along / measures_.chain.spacing);
    if (station == 0 || station % measures_.panel_nodes != 0) return;
    node.perforated = true;
    node.hinge = measures_.hinge;
    node.kink = measures_.kink_at(station / measures_.panel_nodes);
}

// Makes the chain end at the first node that is still on the roll.
void Strip::follow_roll(const Roll& before) {
    const double spacing = measures_.chain.spacing;
    const double last = std::floor(measures_.roll.length / spacing + 1e-9);
    const double wanted = max(min(std::ceil(roll_.along_at(peel_) / spacing - 1e-9), last),
                              std::round(torn_at_ / spacing) + 1);
    const auto station = [&] { return std::round(nodes().back().along / spacing); };
    while (station() > wanted) chain_.shorten();
    while (station() < wanted) {
        const double along = (station() + 1) * spacing;
        add_node(before.point_at(along));
        chain_.nodes().back().velocity = before.heading_at(along) * -before.speed();
    }
}

// Paper clings to the roll as far as the front, unless a taut pull peels it off further back.
void Strip::move_exit(const Pinch* hand) {
    const Node& next = nodes()[nodes().size() - 2];
    const double spacing = measures_.chain.spacing;
    const double node_angle = spacing / roll_.radius();
    // How steeply the first segment rises off the spiral, beyond what a tangent does.
    const double lift = (length(next.at) - roll_.radius_at(next.along)) / spacing - node_angle / 2;
    if (hand != nullptr && next.tension > measures_.brake / 2 && lift > 0.1) {
        const Vec2 to = within_bounds(hand->to);
        const double tangent =
            std::atan2(to.y, to.x) + std::acos(min(roll_.radius() / length(to), 1.0));
        peel_ = clamp(min(tangent, most_peel), peel_, peel_ + node_angle / 2);
    } else if (lift < 0.02) {
        peel_ = positive_part(peel_ - node_angle / 4);
    }
}

// A jam can hold back even the node that is still wound. Then the roll has not turned that far.
void Strip::stall_with_paper() {
    const Node& wound = nodes().back();
    const double lag = roll_.radius() * angle_between(roll_.point_at(wound.along), wound.at);
    if (abs(lag) > measures_.chain.spacing / 4)
        roll_.set(clamp(roll_.paid() - lag, 0.0, measures_.roll.most_paid));
}

// Fingers cannot reach under the floor or into the roll.
Vec2 Strip::within_bounds(Vec2 point) const {
    if (length(point) < roll_.radius()) point = normalized(point) * roll_.radius();
    return {point.x, max(point.y, *around_.floor)};
}

// The perforation under the greatest load gives way, if that is more than its strength.
void Strip::tear(double seconds, int piece) {
    // Real paper stretches a little, which spreads a jolt over about this time.
    const double response = -std::expm1(-seconds / (2 * measures_.chain.step));
    Nodes& all = chain_.nodes();
    int weakest = 0;
    double greatest = measures_.strength;
    for (int i = 1; i + 1 < static_cast<int>(all.size()); ++i) {
        Node& node = all[i];
        if (!node.perforated || node.piece != piece) continue;
        node.load += (min(all[i - 1].tension, node.tension) - node.load) * response;
        if (node.load > greatest) {
            greatest = node.load;
            weakest = i;
        }
    }
    if (weakest == 0) return;
    if (piece == all.back().piece) torn_at_ = all[weakest].along;
    chain_.split(weakest);
}

// `progress` is the share of the whole step that is done after this part of it.
void Strip::advance(double seconds, double progress, std::span<Pinch> pinches) {
    const Measures& m = measures_;
    const auto nearest = std::ranges::max_element(pinches, {}, &Pinch::along);
    const bool held = nearest != pinches.end() && nearest->along >= torn_at_;
    const Roll before = roll_;
    if (roll_.speed() < 0 || !jammed()) roll_.coast(seconds, torn_at_);
    move_exit(held ? &*nearest : nullptr);
    follow_roll(before);

    const double along = nodes().back().along;
    Anchor anchor = {roll_.point_at(along), roll_.heading_at(along)};
    around_.drum = Drum{anchor.at, along};
    if (held && !roll_.empty()) {
        // The inertia of an annulus, as a mass at its rim.
        const double wound = m.chain.density * (m.roll.length - roll_.paid());
        anchor.mass = m.flywheel * wound * (1 + square(m.roll.core / roll_.radius())) / 2;
        anchor.brake = m.brake;
    }
    tethers_.clear();
    for (const Pinch& pinch : pinches) {
        const Spot spot = *spot_at(min(pinch.along, along));
        const Vec2 to = within_bounds(mix(pinch.from, pinch.to, progress));
        tethers_.push_back({spot, to, m.hand_stiffness, m.hand_force});
    }

    chain_.step(seconds, around_, &anchor, tethers_);
    if (anchor.slip > 0) roll_.draw(anchor.slip, seconds);
    stall_with_paper();
    std::vector<int> held_pieces;
    for (std::size_t k = 0; k < pinches.size(); ++k) {
        pinches[k].force = max(pinches[k].force, tethers_[k].force);
        const int piece = nodes()[tethers_[k].spot.segment].piece;
        if (std::ranges::count(held_pieces, piece) == 0) held_pieces.push_back(piece);
    }
    // A tear renumbers the pieces after it.
    std::ranges::sort(held_pieces, std::greater());
    for (const int piece : held_pieces) tear(seconds, piece);
}

int Strip::substeps(double seconds, std::span<const Pinch> pinches) const {
    double fastest = square(roll_.speed());
    for (const Node& node : nodes()) fastest = max(fastest, dot(node.velocity, node.velocity));
    double travel = std::sqrt(fastest) * seconds;
    for (const Pinch& pinch : pinches) travel = max(travel, length(pinch.to - pinch.from));
    const double calm = seconds / measures_.chain.step;
    const double needed = travel / (most_travel * measures_.chain.spacing);
    return static_cast<int>(max(std::ceil(clamp(needed, calm, calm * most_haste) - 1e-9), 1.0));
}

// Judged by distance, so that a contact which chatters in place does not keep the strip awake.
bool Strip::has_stayed() {
    const double slack = square(still_distance * measures_.width);
    const auto near = [&](const Node& node, Vec2 was) {
        return dot(node.at - was, node.at - was) < slack;
    };
    if (std::ranges::equal(nodes(), resting_at_, near)) return true;
    resting_at_.clear();
    for (const Node& node : nodes()) resting_at_.push_back(node.at);
    return false;
}

bool Strip::step(double seconds, std::span<Pinch> pinches) {
    if (pinches.size() != pinch_count_) still_for_ = 0;
    pinch_count_ = pinches.size();
    for (Pinch& pinch : pinches) {
        if (length(pinch.to - pinch.from) > 0) still_for_ = 0;
        pinch.force = 0;
    }
    if (asleep()) return false;

    const double paid = roll_.paid();
    const int parts = substeps(seconds, pinches);
    for (int part = 1; part <= parts; ++part)
        advance(seconds / parts, static_cast<double>(part) / parts, pinches);

    still_for_ = has_stayed() && roll_.paid() == paid ? still_for_ + seconds : 0;
    if (asleep()) roll_.set(paid);  // a jam has stopped it
    return true;
}

}  // namespace tatter::strip
