#include "world/hands.hpp"

#include <algorithm>
#include <utility>

#include "world/path.hpp"

namespace tatter {
namespace {

// On coarse paper a patch of one node would be a pin, about which the sheet swivels.
double patch_radius(const Lattice& lattice, const SheetSpec& spec) {
    if (!spec.is_paper()) return Grip::radius;
    const double cell = max(lattice.span(0), lattice.span(1));
    const double widest = max(cell, 0.2 * min(lattice.size[0], lattice.size[1]));
    return max(Grip::radius, min(1.5 * cell, widest));
}

}  // namespace

Hands::Hands(const SheetSpec& spec)
    : spec_(&spec), script_(spec.grabs.size()), reports_(spec.grabs.size()) {}

int Hands::most_nodes(const Lattice& lattice, const SheetSpec& spec) {
    const auto across = [&](int axis) {
        return min(static_cast<int>(2 * patch_radius(lattice, spec) / lattice.span(axis)) + 2,
                   lattice.nodes[axis]);
    };
    return most * across(0) * across(1);
}

std::optional<Hands::Closed> Hands::closed_on(const Lattice& lattice, const Links& links,
                                              const Surface& surface, GrabSpec style) const {
    const std::vector<PatchNode> patch =
        patch_at(lattice, links, surface, style.at, patch_radius(lattice, *spec_));
    if (patch.empty()) return {};
    style.path.clear();
    // Paper is held between the pads; it cannot be gathered into them as cloth is.
    style.pinch = style.pinch && !spec_->is_paper();
    const Hand hand = spec_->is_paper() ? Hand::throwing() : Hand();
    return Closed{Grip(lattice, surface, patch, style, hand), style};
}

Hands::Slot Hands::close(const Lattice& lattice, const Links& links, const Surface& surface,
                         GrabSpec style, std::uint64_t owner) {
    const auto free = std::ranges::find_if(hands_, [](const auto& hand) { return !hand; });
    if (free == hands_.end()) return {};
    *free = closed_on(lattice, links, surface, std::move(style));
    if (!*free) return {};
    (*free)->owner = owner;
    return free - hands_.begin();
}

std::optional<Pair> Hands::open(int slot) {
    const std::optional<Closed> hand = std::exchange(hands_.at(slot), std::nullopt);
    return hand ? std::optional(hand->style.at) : std::nullopt;
}

Hands::Slot Hands::slot_of(std::uint64_t owner) const {
    for (int slot = 0; slot < most; ++slot) {
        if (hands_[slot] && hands_[slot]->owner == owner) return slot;
    }
    return {};
}

void Hands::drag(int slot, const Vec3d& offset) {
    if (std::optional<Closed>& hand = hands_.at(slot)) hand->grip.aim_at(offset - hand->travelled);
}

void Hands::take_over(const Hands& old, bool same_nodes, const Lattice& lattice, const Links& links,
                      const Surface& surface) {
    if (same_nodes) hands_ = old.hands_;
    for (int slot = 0; slot < most && !same_nodes; ++slot) {
        const std::optional<Closed>& before = old.hands_[slot];
        if (!before) continue;
        GrabSpec style = before->style;
        style.pinch = false;
        for (int axis = 0; axis < 2; ++axis)
            style.at[axis] *= spec_->size[axis] / old.spec_->size[axis];
        std::optional<Closed>& hand = hands_[slot];
        hand = closed_on(lattice, links, surface, style);
        if (!hand) continue;
        hand->travelled = before->travelled + before->grip.aim();
        hand->owner = before->owner;
    }
    const std::size_t shared = min(script_.size(), old.script_.size());
    std::copy_n(old.script_.begin(), shared, script_.begin());
    std::copy_n(old.reports_.begin(), shared, reports_.begin());
    for (std::size_t k = shared; k < old.script_.size(); ++k) {
        if (const Slot slot = old.script_[k].slot) open(*slot);
    }
}

// Hands let go before others close, so a slot can pass straight on.
void Hands::follow_script(double now, const std::function<void(int)>& release,
                          const std::function<Slot(const GrabSpec&)>& grab) {
    for (std::size_t k = 0; k < script_.size(); ++k) {
        const Slot slot = script_[k].slot;
        if (!slot || now <= spec_->grabs[k].release.value_or(now)) continue;
        script_[k].slot.reset();
        release(*slot);
    }
    for (std::size_t k = 0; k < script_.size(); ++k) {
        if (script_[k].begun || now <= spec_->grabs[k].start) continue;
        script_[k] = {true, grab(spec_->grabs[k])};
        reports_[k].caught = script_[k].slot.has_value();
    }
}

void Hands::ask(solve::Holding& holding, double step, double end_time) {
    for (std::size_t k = 0; k < script_.size(); ++k) {
        const GrabSpec& script = spec_->grabs[k];
        if (const Slot slot = script_[k].slot)
            drag(*slot, offset_on_path(script.path, script.start, end_time));
    }
    // Springs on one node act as one. A pinned node ignores them.
    std::vector<solve::Target>& targets = holding.targets;
    const auto pins = std::ssize(targets);  // in the order of their nodes
    for (std::optional<Closed>& hand : hands_) {
        if (!hand) continue;
        hand->grip.advance(step);
        const auto earlier = std::ssize(targets);
        for (std::size_t k = 0; k < hand->grip.size(); ++k) {
            const solve::Target spring = hand->grip.target(k);
            holding.watched.push_back(spring.node);
            const auto springs = targets.begin() + pins;
            if (std::ranges::binary_search(targets.begin(), springs, spring.node, {},
                                           &solve::Target::node))
                continue;
            const auto others_end = targets.begin() + earlier;
            const auto same =
                std::ranges::find(springs, others_end, spring.node, &solve::Target::node);
            if (same == others_end) {
                targets.push_back(spring);
            } else if (same->stiffness > 0) {
                const Vec3f pull =
                    (same->position * same->stiffness) + (spring.position * spring.stiffness);
                same->stiffness += spring.stiffness;
                same->position = pull / same->stiffness;
            }
        }
    }
}

bool Hands::observe(std::span<const solve::WatchedNode>& watched, double step) {
    bool lost = false;
    for (std::optional<Closed>& hand : hands_) {
        if (!hand) continue;
        const std::size_t count = hand->grip.size();
        lost |= hand->grip.observe(watched.first(count), step);
        watched = watched.subspan(count);
    }
    for (std::size_t k = 0; k < script_.size(); ++k) {
        const Slot slot = script_[k].slot;
        if (!slot) continue;
        if (const std::optional<Closed>& hand = hands_[*slot])
            reports_[k].peak_force = max(reports_[k].peak_force, hand->grip.force());
    }
    return lost;
}

bool Hands::any_closed() const {
    return std::ranges::any_of(hands_, [](const auto& hand) { return hand.has_value(); });
}

void Hands::list_nodes(std::vector<int>& nodes) const {
    nodes.clear();
    for (const std::optional<Closed>& hand : hands_) {
        for (std::size_t k = 0; hand && k < hand->grip.size(); ++k)
            nodes.push_back(hand->grip.node(k));
    }
}

}  // namespace tatter
