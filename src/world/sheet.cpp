#include "world/sheet.hpp"

#include <algorithm>

#include "math/percentile.hpp"
#include "math/rotation.hpp"
#include "world/pace.hpp"
#include "world/paper.hpp"
#include "world/woven.hpp"

namespace tatter {
namespace {

std::unique_ptr<Substance> substance_of(const Scene& scene, const SheetSpec& spec, const Body& body,
                                        solve::Region& region) {
    if (spec.is_paper()) return std::make_unique<Paper>(spec, body, region);
    return std::make_unique<Woven>(scene, spec, body, region);
}

// Which a falling piece will land on, however far down it is.
bool has_ground(const Scene& scene) {
    return std::ranges::any_of(scene.colliders, [&](const ColliderSpec& collider) {
        return collider.type == ColliderType::plane &&
               dot(normalized(to_vec(collider.normal)), normalized(to_vec(scene.gravity))) < -0.99;
    });
}

double stretch_percentile(const Lattice& lattice, const Surface& surface, double share) {
    std::vector<double> stretches;
    for (int node = 0; node < lattice.count(); ++node) {
        const SurfaceNode& from = surface.nodes[node];
        for (int axis = 0; axis < 2; ++axis) {
            if (!from.linked[axis] || from.attachment == Attachment::retired) continue;
            const double now =
                length(surface.nodes[node + lattice.pitch(axis)].position - from.position);
            stretches.push_back(((now - from.slip[axis]) / lattice.span(axis)) - 1);
        }
    }
    return percentile(std::move(stretches), share);
}

}  // namespace

Sheet::Sheet(const Scene& scene, const SheetSpec& spec, const Body& body, solve::Region& region)
    : scene_(scene),
      spec_(spec),
      body_(body),
      region_(region),
      substance_(substance_of(scene, spec, body, region)),
      parts_(body, region),
      holds_(spec, body),
      hands_(spec),
      proposed_hands_(spec) {
    surface_.size = {static_cast<float>(spec.size[0]), static_cast<float>(spec.size[1])};
    surface_.grid = lattice().nodes;
    surface_.nodes.resize(lattice().count());
    surface_.yarns_per_span = lattice().yarns_per_span;
    surface_.thickness = static_cast<float>(spec.material.thickness);
    restart(body.positions);
}

void Sheet::restart(const std::vector<Vec3f>& positions) {
    substance_->restart();
    region_.restart({positions, std::vector(positions.size(), body_.velocity)});
    parts_.restart();
    holds_ = Holds(spec_, body_);
    hands_ = Hands(spec_);
    news_ = {};
    events_.clear();
    breaks_ = {};
    stale_ = true;
}

// A resized sheet is stretched about its place, along its own axes and by their mean in depth.
solve::Motion Sheet::motion_like(Sheet& old) const {
    const Lattice& from = old.lattice();
    const Surface& shape = old.surface();
    Surface speeds = shape;
    for (std::size_t node = 0; const Vec3f& velocity : old.velocities())
        speeds.nodes[node++].position = velocity;
    const Pair ratio = {spec_.size[0] / from.size[0], spec_.size[1] / from.size[1]};
    const Mat3d turn = world_rotation(to_vec(old.spec_.rotation));
    const Mat3d gain =
        turn *
        Mat3d{{ratio[0] - 1, 0, 0}, {0, ratio[1] - 1, 0}, {0, 0, ((ratio[0] + ratio[1]) / 2) - 1}} *
        transposed(turn);
    solve::Motion motion;
    for (int node = 0; node < lattice().count(); ++node) {
        const Pair at = {lattice().rest(node)[0] / ratio[0], lattice().rest(node)[1] / ratio[1]};
        const Vec3d position = position_at(from, shape, at);
        motion.positions.push_back(
            vec_cast<float>(position + (gain * (position - to_vec(old.spec_.position)))));
        motion.velocities.push_back(vec_cast<float>(position_at(from, speeds, at)));
    }
    return motion;
}

Sheet::Handover Sheet::take_over(Sheet& old, double time, bool pins_glide) {
    solve::Motion motion = motion_like(old);
    if (!substance_->take_over(*old.substance_, time, motion)) return Handover::refused;
    const bool same_nodes =
        lattice().nodes == old.lattice().nodes && lattice().size == old.lattice().size;
    region_.restart(motion);
    parts_.restart();
    if (pins_glide) holds_.glide_from(motion.positions, time);
    breaks_ = old.breaks_;
    surface_.crossings_revision = old.surface_.crossings_revision;
    stale_ = true;
    hands_.take_over(old.hands_, same_nodes, lattice(), links(), surface());
    relabel();
    events_ = old.events();
    return same_nodes ? Handover::exact : Handover::strained;
}

void Sheet::keep(Archive& archive) {
    archive.keep(*substance_, parts_, holds_, hands_, news_, breaks_);
    if (!archive.loading()) return;
    hands_.list_nodes(held_);
    Archive::check(std::ssize(held_) <= Hands::most_nodes(lattice(), spec_) &&
                   std::ranges::all_of(breaks_, is_count));
    for (const int node : held_) Archive::check(node >= 0 && node < lattice().count());
    relabel();
    events_.clear();
}

void Sheet::set_motion(const solve::Motion& motion) {
    region_.restart(motion);
    parts_.restart();
    relabel();
}

std::optional<int> Sheet::grab(const GrabSpec& style, std::uint64_t owner) {
    const std::optional<int> slot = hands_.close(lattice(), links(), surface(), style, owner);
    if (!slot) return {};
    relabel();
    news_.disturbed = true;
    events_.push_back({.kind = Event::Kind::grab, .at = style.at});
    return slot;
}

void Sheet::release(int slot) {
    const std::optional<Pair> at = hands_.open(slot);
    if (!at) return;
    relabel();
    news_ = {true, true};
    events_.push_back({.kind = Event::Kind::release, .at = *at});
}

void Sheet::cut(const Pair& from, const Pair& to) {
    if (!substance_->cut(from, to)) return;
    relabel();
    news_.disturbed = true;
}

void Sheet::score(const ScoreSpec& score) {
    if (dynamic_cast<Paper&>(*substance_).score(score)) news_.disturbed = true;
}

std::vector<Event>& Sheet::events() {
    substance_->tell(events_);
    return events_;
}

void Sheet::relabel() {
    hands_.list_nodes(held_);
    parts_.relabel(held_, events_);
    stale_ = true;
}

// Events fall on the nearest step.
bool Sheet::follow_script(double time) {
    const double now = time + (step_length(scene_) / 2);
    if (substance_->follow_script(now)) {
        relabel();
        news_.disturbed = true;
    }
    hands_.follow_script(
        now, [&](int slot) { release(slot); }, [&](const GrabSpec& style) { return grab(style); });
    return hands_.any_closed() || holds_.move_between(time, time + step_length(scene_));
}

void Sheet::propose(solve::Holding& holding, double step, double end_time) {
    holding.targets.clear();
    holding.watched.clear();
    ask_pins(holding, end_time);
    proposed_hands_ = hands_;
    proposed_hands_.ask(holding, step, end_time);
    std::ranges::copy(parts_.watched(), std::back_inserter(holding.watched));
}

bool Sheet::accept(const solve::SheetResult& result, double step) {
    std::span<const solve::WatchedNode> watched = result.watched;
    holds_.observe(watched);
    hands_ = proposed_hands_;
    const bool slipped = hands_.observe(watched, step);
    const bool retired = !has_ground(scene_) && parts_.retire_distant(watched);

    hands_.list_nodes(held_);
    for (const PinnedNode& pin : body_.pinned) held_.push_back(pin.node);
    for (const LoadedNode& load : body_.loaded) held_.push_back(load.node);
    const bool parted = substance_->observe(result, held_);
    if (slipped || retired || (parted && spec_.is_paper())) {
        relabel();
    } else if (parted) {
        hands_.list_nodes(held_);
        parts_.follow_tear(result.unlinked, held_, events_);
    }
    for (int axis = 0; axis < 2; ++axis) breaks_[axis] += result.breaks[axis];
    stale_ = true;
    return parted || result.severed;
}

const Surface& Sheet::surface() {
    if (!std::exchange(stale_, false)) return surface_;
    const std::vector<Vec3f> positions = region_.positions();
    const std::vector<float> intact = region_.intact_cells();
    for (int node = 0; node < lattice().count(); ++node) {
        SurfaceNode& shown = surface_.nodes[node];
        parts_.describe(node, shown);
        shown.position = positions[node];
        shown.intact_cell = intact[node] != 0 && shown.attachment != Attachment::retired;
    }
    substance_->describe(surface_);
    return surface_;
}

SheetReport Sheet::report() {
    SheetReport report;
    report.nodes = lattice().count();
    report.mass = parts_.mass();
    // Paper that is torn wholly to slivers has no node left to carry their mass.
    if (const auto* const paper = dynamic_cast<Paper*>(substance_.get());
        paper && report.mass == 0) {
        for (const float share : paper->mask().coverage())
            report.mass +=
                share * spec_.material.areal_density * lattice().span(0) * lattice().span(1);
    }
    report.pieces = parts_.count();
    report.broken_warps = breaks_[1];
    report.broken_picks = breaks_[0];
    report.stretch_p99 = stretch_percentile(lattice(), surface(), 0.99);
    report.grabs = hands_.reports();
    holds_.report(report);
    return report;
}

}  // namespace tatter
