#include "world/rolled_paper.hpp"

#include <algorithm>

#include "math/hash.hpp"
#include "math/percentile.hpp"
#include "strip/curve.hpp"
#include "strip/surface.hpp"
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
    : spec_(spec),
      timestep_(scene.timestep),
      placement_(spec, measures),
      start_(at_start(scene, measures)),
      live_(start_) {}

RolledPaper::Live RolledPaper::at_start(const Scene& scene, const strip::Measures& measures) const {
    return {
        .strip = {measures, placement_.in_plane(to_vec(scene.gravity) * spec_.strip->gravity),
                  placement_.in_plane(to_vec(scene.air.wind)), scene.solver.sleep},
        .scroll = {},
        .holders = {},
        .begun = std::vector<char>(spec_.grabs.size()),
        .grabs = std::vector<GrabReport>(spec_.grabs.size()),
    };
}

void RolledPaper::reset() {
    live_ = start_;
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
    (*slot)->closed_at = mix(nodes[spot->segment].at, nodes[spot->segment + 1].at, spot->share);
    return static_cast<int>(slot - live_.holders.begin());
}

void RolledPaper::drag(int slot, const Vec3d& offset) {
    std::optional<Holder>& holder = live_.holders.at(slot);
    if (holder && std::isfinite(length(offset)))
        holder->aim = placement_.direction(0, placement_.in_plane(offset));
}

void RolledPaper::release(int slot) {
    live_.holders.at(slot).reset();
}

void RolledPaper::follow_script(double time) {
    const StripSpec& strip = *spec_.strip;
    const double asked = scripted_scroll(strip, time + timestep_) - scripted_scroll(strip, time);
    live_.strip.scroll(asked * spec_.unit);

    const double now = time + timestep_ / 2;
    for (std::optional<Holder>& holder : live_.holders) {
        if (holder && holder->script && now > spec_.grabs[*holder->script].release.value_or(now))
            holder.reset();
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
        drag(slot, offset_on_path(script.path, script.start, time + timestep_));
    }
}

bool RolledPaper::step(double time) {
    follow_script(time);
    std::vector<strip::Pinch> pinches;
    for (std::optional<Holder>& holder : live_.holders) {
        // Paper that is wound back in is pulled out of the hand.
        if (holder && !live_.strip.spot_at(holder->along)) holder.reset();
        if (!holder) continue;
        const auto place = [&] {
            return holder->closed_at + placement_.in_plane(holder->hand.position());
        };
        const strip::Vec2 from = place();
        holder->hand.follow(holder->aim, timestep_);
        pinches.push_back({holder->along, from, place()});
    }
    if (!live_.strip.step(timestep_, pinches)) return false;

    auto pinch = pinches.begin();
    for (const std::optional<Holder>& holder : live_.holders) {
        if (!holder) continue;
        const double force = pinch++->force * spec_.size[0];
        if (!holder->script) continue;
        double& peak = live_.grabs[*holder->script].peak_force;
        peak = max(peak, force);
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
