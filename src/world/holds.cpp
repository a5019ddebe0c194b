#include "world/holds.hpp"

#include "world/loads.hpp"
#include "world/path.hpp"

namespace tatter {
namespace {

constexpr double glide_time = 0.4;  // s

}  // namespace

Holds::Holds(const SheetSpec& spec, const Body& body)
    : spec_(&spec), body_(&body), reports_(spec.pins.size() + spec.clamps.size()) {}

Vec3d Holds::offset(int hold, double time) const {
    if (hold == PinnedNode::frame) return {};
    const int pins = static_cast<int>(spec_->pins.size());
    return offset_on_path((hold < pins ? spec_->pins[hold] : spec_->clamps[hold - pins]).path, 0,
                          time);
}

void Holds::glide_from(const std::vector<Vec3f>& positions, double time) {
    glide_start_ = time;
    astray_.clear();
    for (const PinnedNode& pin : body_->pinned) {
        astray_.push_back(positions[pin.node] - body_->positions[pin.node] -
                          vec_cast<float>(offset(pin.hold, time)));
    }
}

bool Holds::move_between(double from, double to) const {
    for (int hold = 0; hold < static_cast<int>(reports_.size()); ++hold) {
        if (length(offset(hold, to) - offset(hold, from)) > 0) return true;
    }
    return loads_change_between(*spec_, from, to) ||
           (!astray_.empty() && from < glide_start_ + glide_time);
}

void Holds::ask(solve::Holding& holding, double end_time) const {
    const auto left = static_cast<float>(1 - smoothstep(0.0, glide_time, end_time - glide_start_));
    for (std::size_t k = 0; k < body_->pinned.size(); ++k) {
        const PinnedNode& pin = body_->pinned[k];
        Vec3f target = body_->positions[pin.node] + vec_cast<float>(offset(pin.hold, end_time));
        if (!astray_.empty()) target += astray_[k] * left;
        holding.targets.push_back({pin.node, target});
        if (pin.hold != PinnedNode::frame) holding.watched.push_back(pin.node);
    }
    ask_loads(*spec_, *body_, end_time, holding);
}

void Holds::observe(std::span<const solve::WatchedNode>& watched) {
    for (HoldReport& hold : reports_) hold.reaction = {};
    for (const PinnedNode& pin : body_->pinned) {
        if (pin.hold == PinnedNode::frame) continue;
        reports_[pin.hold].reaction += vec_cast<double>(watched.front().reaction);
        watched = watched.subspan(1);
    }
    for (HoldReport& hold : reports_) hold.peak_force = max(hold.peak_force, length(hold.reaction));
}

void Holds::report(SheetReport& report) const {
    const auto clamps = reports_.begin() + std::ssize(spec_->pins);
    report.pins.assign(reports_.begin(), clamps);
    report.clamps.assign(clamps, reports_.end());
}

}  // namespace tatter
