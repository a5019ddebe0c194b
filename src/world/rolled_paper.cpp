#include "world/rolled_paper.hpp"

#include <algorithm>
#include <utility>

#include "math/hash.hpp"
#include "math/percentile.hpp"
#include "strip/curve.hpp"
#include "strip/surface.hpp"
#include "world/event_queue.hpp"
#include "world/pace.hpp"
#include "world/path.hpp"

namespace tatter {
namespace {

double scripted_scroll(const StripSpec& spec, double time) {
    const auto next =
        std::ranges::upper_bound(spec.feed, time, {}, [](auto row) { return row[0]; });
    const Pair last = next == spec.feed.begin() ? Pair{0, spec.scroll} : *(next - 1);
    if (next == spec.feed.end()) return last[1];
    return std::lerp(last[1], (*next)[1], (time - last[0]) / ((*next)[0] - last[0]));
}

}  // namespace

RolledPaper::RolledPaper(const Scene& scene, const SheetSpec& spec)
    : RolledPaper(scene, spec, strip::measures_of(scene, spec)) {}

RolledPaper::RolledPaper(const Scene& scene, const SheetSpec& spec, const strip::Measures& measures)
    : scene_(scene),
      spec_(spec),
      file_scroll_(spec.strip->scroll),
      placement_(spec, measures),
      live_(at_start(measures)),
      start_(live_),
      start_forces_{gravity(), wind()} {}

strip::Vec2 RolledPaper::gravity() const {
    return placement_.in_plane(to_vec(scene_.gravity) * spec_.strip->gravity);
}

strip::Vec2 RolledPaper::wind() const {
    return placement_.in_plane(to_vec(scene_.air.wind));
}

RolledPaper::Live RolledPaper::at_start(const strip::Measures& measures) const {
    return {
        .strip = {measures, gravity(), wind(), scene_.solver.sleep},
        .scroll = {},
        .holders = {},
        .begun = std::vector<char>(spec_.grabs.size()),
        .grabs = std::vector<GrabReport>(spec_.grabs.size()),
    };
}

void RolledPaper::reset() {
    const strip::Measures measures = live_.strip.measures();
    if (measures != start_.strip.measures() || length(gravity() - start_forces_[0]) > 0 ||
        length(wind() - start_forces_[1]) > 0) {
        start_ = at_start(measures);
        start_forces_ = {gravity(), wind()};
    }
    live_ = start_;
    events_.clear();
    adjust(0);
}

void RolledPaper::adjust(double /*time*/) {
    const strip::Measures measures = strip::measures_of(scene_, spec_);
    placement_ = {spec_, measures};
    live_.strip.change(measures, gravity(), wind(), scene_.solver.sleep);
    const double scroll = spec_.strip->scroll;
    live_.strip.scroll((scroll - std::exchange(file_scroll_, scroll)) * spec_.unit);
    live_.begun.resize(spec_.grabs.size());
    live_.grabs.resize(spec_.grabs.size());
    for (std::optional<Holder>& holder : live_.holders) {
        if (holder && holder->script && *holder->script >= spec_.grabs.size()) holder.reset();
    }
    stale_ = true;
}

void RolledPaper::take_over(Actor& old, double time) {
    if (const auto* const same = dynamic_cast<RolledPaper*>(&old)) {
        live_ = same->live_;
        file_scroll_ = same->file_scroll_;
    }
    adjust(time);
}

void RolledPaper::keep(Archive& archive) {
    archive.keep(live_.strip, live_.scroll, live_.holders);
    archive.keep_sized(live_.begun, live_.grabs);
    for (const std::optional<Holder>& holder : live_.holders)
        Archive::check(!holder || !holder->script || *holder->script < spec_.grabs.size());
    stale_ = true;
}

void RolledPaper::set_scroll(double scroll) {
    if (!std::isfinite(scroll)) return;
    live_.strip.scroll((scroll - live_.scroll.value_or(scroll)) * spec_.unit);
    live_.scroll = scroll;
}

std::optional<int> RolledPaper::grab(const Pair& at) {
    const double margin = live_.strip.measures().chain.spacing / 2;
    const bool on_sheet =
        abs(at[0]) <= spec_.size[0] / 2 + margin && abs(at[1]) <= spec_.size[1] / 2 + margin;
    const double along = positive_part(at[1] + spec_.size[1] / 2);
    const auto slot = std::ranges::find_if(live_.holders, [](const auto& held) { return !held; });
    if (!on_sheet || slot == live_.holders.end()) return {};
    const std::optional<strip::Spot> spot = live_.strip.spot_at(along);
    if (!spot) return {};
    const strip::Nodes& nodes = live_.strip.nodes();
    *slot = Holder();
    (*slot)->along = along;
    (*slot)->at = at;
    events_.push_back({.kind = Event::Kind::grab, .at = at});
    (*slot)->closed_at = mix(nodes[spot->segment].at, nodes[spot->segment + 1].at, spot->share);
    return static_cast<int>(slot - live_.holders.begin());
}

void RolledPaper::drag(int slot, const Vec3d& offset) {
    std::optional<Holder>& holder = live_.holders.at(slot);
    if (holder && std::isfinite(length(offset)))
        holder->aim = placement_.direction(0, placement_.in_plane(offset));
}

void RolledPaper::release(int slot) {
    let_go(live_.holders.at(slot));
}

void RolledPaper::let_go(std::optional<Holder>& holder) {
    if (holder) events_.push_back({.kind = Event::Kind::release, .at = holder->at});
    holder.reset();
}

std::optional<int> RolledPaper::slot_of(std::uint64_t owner) const {
    for (int slot = 0; slot < limits::active_grabs; ++slot) {
        if (live_.holders[slot] && live_.holders[slot]->owner == owner) return slot;
    }
    return {};
}

bool RolledPaper::close_hand(std::uint64_t owner, const GrabSpec& style) {
    const std::optional<int> slot = grab(style.at);
    if (slot) live_.holders[*slot]->owner = owner;
    return slot.has_value();
}

void RolledPaper::aim_hand(std::uint64_t owner, const Vec3d& offset) {
    if (const std::optional<int> slot = slot_of(owner)) drag(*slot, offset);
}

void RolledPaper::open_hand(std::uint64_t owner) {
    if (const std::optional<int> slot = slot_of(owner)) release(*slot);
}

std::optional<double> RolledPaper::hand_force(std::uint64_t owner) const {
    const std::optional<int> slot = slot_of(owner);
    return slot ? std::optional(live_.holders[*slot]->force) : std::nullopt;
}

void RolledPaper::tell_events(EventQueue& queue, int sheet, double time) {
    queue.push_all(events_, sheet, time);
}

// `ends` are how far along each piece ended before the step. What comes off lies toward the tip.
void RolledPaper::tell_pieces_off(const std::vector<double>& ends) {
    const strip::Nodes& nodes = live_.strip.nodes();
    const auto [width, paper] = spec_.size;
    double start = nodes.front().along;
    for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
        if (nodes[i].joined) continue;
        const double end = nodes[i].along;
        if (std::ranges::find(ends, end) == ends.end()) {
            events_.push_back(
                {.kind = Event::Kind::tear, .at = {0, end - (paper / 2)}, .value = width});
            events_.push_back({.kind = Event::Kind::piece_off,
                               .at = {0, (start + end - paper) / 2},
                               .value = live_.strip.mass() * (end - start) / paper});
        }
        start = nodes[i + 1].along;
    }
}

void RolledPaper::follow_script(double time) {
    const StripSpec& strip = *spec_.strip;
    const double asked =
        scripted_scroll(strip, time + step_length(scene_)) - scripted_scroll(strip, time);
    live_.strip.scroll(asked * spec_.unit);

    const double now = time + step_length(scene_) / 2;
    for (std::optional<Holder>& holder : live_.holders) {
        if (holder && holder->script && now > spec_.grabs[*holder->script].release.value_or(now))
            let_go(holder);
    }
    for (std::size_t k = 0; k < spec_.grabs.size(); ++k) {
        if (live_.begun[k] != 0 || now <= spec_.grabs[k].start) continue;
        live_.begun[k] = 1;
        const std::optional<int> slot = grab(spec_.grabs[k].at);
        live_.grabs[k].caught = slot.has_value();
        if (slot) live_.holders[*slot]->script = k;
    }
    for (int slot = 0; slot < limits::active_grabs; ++slot) {
        const std::optional<Holder>& holder = live_.holders[slot];
        if (!holder || !holder->script) continue;
        const GrabSpec& script = spec_.grabs[*holder->script];
        drag(slot, offset_on_path(script.path, script.start, time + step_length(scene_)));
    }
}

bool RolledPaper::step(double time) {
    follow_script(time);
    std::vector<strip::Pinch> pinches;
    for (std::optional<Holder>& holder : live_.holders) {
        // Paper that is wound back in is pulled out of the hand.
        if (holder && !live_.strip.spot_at(holder->along)) let_go(holder);
        if (!holder) continue;
        const auto place = [&] {
            return holder->closed_at + placement_.in_plane(holder->hand.position());
        };
        const strip::Vec2 from = place();
        holder->hand.follow(holder->aim, step_length(scene_));
        pinches.push_back({holder->along, from, place()});
    }
    const int pieces = live_.strip.pieces();
    std::vector<double> ends;
    for (const strip::Node& node : live_.strip.nodes()) {
        if (!node.joined && node.piece + 1 < pieces) ends.push_back(node.along);
    }
    if (!live_.strip.step(step_length(scene_), pinches)) return false;
    if (live_.strip.pieces() > pieces) tell_pieces_off(ends);

    auto pinch = pinches.begin();
    for (std::optional<Holder>& holder : live_.holders) {
        if (!holder) continue;
        holder->force = pinch++->force * spec_.size[0];
        if (!holder->script) continue;
        double& peak = live_.grabs[*holder->script].peak_force;
        peak = max(peak, holder->force);
    }
    stale_ = true;
    return true;
}

SheetView RolledPaper::view() {
    if (stale_) strip::build_surface(live_.strip, placement_, surface_);
    stale_ = false;
    return &surface_;
}

Vec3d RolledPaper::probe(const Pair& at) {
    const auto [width, paper] = spec_.size;
    return placement_.point(clamp(at[0], -width / 2, width / 2),
                            strip::place_of(live_.strip, clamp(at[1] + paper / 2, 0.0, paper)));
}

SheetReport RolledPaper::report() {
    const strip::Nodes& nodes = live_.strip.nodes();
    std::vector<double> stretches;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].joined) continue;
        const double rest = nodes[i + 1].along - nodes[i].along;
        stretches.push_back(positive_part(length(nodes[i + 1].at - nodes[i].at) / rest - 1));
    }
    SheetReport report;
    report.nodes = static_cast<int>(nodes.size());
    report.mass = live_.strip.mass();
    report.pieces = live_.strip.pieces();
    report.stretch_p99 = percentile(stretches, 0.99);
    report.asleep = asleep();
    report.grabs = live_.grabs;
    return report;
}

std::uint64_t RolledPaper::state_hash() {
    Hash hash;
    hash.add(live_.strip.roll().paid()).add(live_.strip.roll().speed());
    for (const strip::Node& node : live_.strip.nodes()) hash.add(node.at).add(node.velocity);
    return hash.value();
}

}  // namespace tatter
