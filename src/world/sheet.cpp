#include "world/sheet.hpp"

#include <algorithm>

#include <utility>

#include "math/percentile.hpp"
#include "sheet/warping.hpp"
#include "world/path.hpp"
#include "world/settle.hpp"
#include "world/stepping.hpp"

namespace tatter {
namespace {

constexpr double recoil_time = 0.1;  // s after a release

int most_hand_nodes(const Lattice& lattice) {
    const auto across = [&](int axis) {
        return min(static_cast<int>(2 * Grip::radius / lattice.span(axis)) + 2,
                   lattice.nodes[axis]);
    };
    return Sheet::most_grips * across(0) * across(1);
}

Surface blank_surface(const Lattice& lattice, const MaterialSpec& material, const Triple& gravity) {
    const auto pair = [](double a, double b) {
        return std::array{static_cast<float>(a), static_cast<float>(b)};
    };
    const auto section = [&](const YarnSpec& yarn) {
        return pair(yarn.width / yarn.spacing, yarn.height / yarn.spacing);
    };
    Surface surface;
    surface.size = pair(lattice.size[0], lattice.size[1]);
    surface.grid = lattice.nodes;
    surface.nodes.resize(lattice.count());
    surface.yarns_per_span = lattice.yarns_per_span;
    surface.weave = lay_weave(material, lattice);
    surface.thickness = static_cast<float>(material.thickness);
    surface.warp_section = section(material.warp);
    surface.weft_section = section(material.weft);
    // Both families are taken to be spun from one fibre, so mass goes with strength.
    const double mass_by_strength =
        material.areal_density / ((material.warp.strength / material.warp.spacing) +
                                  (material.weft.strength / material.weft.spacing));
    surface.linear_density =
        pair(material.weft.strength * mass_by_strength, material.warp.strength * mass_by_strength);
    surface.gravity = vec_cast<float>(to_vec(gravity));
    return surface;
}

// Springs on one node act as one. A pinned node ignores them.
void add_springs(std::vector<solve::Target>& targets, const std::vector<solve::Target>& springs) {
    for (const solve::Target& spring : springs) {
        const auto same = std::ranges::find(targets, spring.node, &solve::Target::node);
        if (same == targets.end()) {
            targets.push_back(spring);
        } else if (same->stiffness > 0) {
            same->stiffness += spring.stiffness;
            same->position +=
                (spring.position - same->position) * (spring.stiffness / same->stiffness);
        }
    }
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

Sheet::Sheet(const Scene& scene, const SheetSpec& spec, const WorldOptions& options)
    : scene_(scene),
      spec_(spec),
      body_(place_body(spec)),
      yarns_(weave_yarns(spec)),
      start_(spec.settle ? settled_drape(scene, spec.material, body_, yarns_, options)
                         : Drape{body_.positions}),
      solver_(body_, spec.material, scene.solver, most_hand_nodes(body_.lattice), options.solver),
      parts_(body_, solver_),
      surface_(blank_surface(body_.lattice, spec.material, scene.gravity)) {
    reset();
}

void Sheet::reset() {
    solver_.restart(start_.positions, body_.velocity, yarns_);
    parts_.restart();
    live_ = {};
    live_.script.resize(spec_.grabs.size());
    live_.grabs.resize(spec_.grabs.size());
    live_.holds.resize(spec_.pins.size() + spec_.clamps.size());
    // Holds learn their reactions from a step.
    if (start_.at_rest && length(body_.velocity) == 0 && live_.holds.empty())
        live_.calm = calm_time;
    nodes_stale_ = crossings_stale_ = true;
}

std::optional<int> Sheet::grab(const GrabSpec& style) {
    const auto slot = std::ranges::find_if(live_.grips, [](const auto& grip) { return !grip; });
    if (slot == live_.grips.end()) return {};
    const std::vector<PatchNode> patch =
        patch_at(lattice(), parts_.links(), surface(), style.at, Grip::radius);
    if (patch.empty()) return {};
    slot->emplace(lattice(), surface(), patch, style);
    relabel();
    wake();
    return static_cast<int>(slot - live_.grips.begin());
}

void Sheet::drag(int slot, const Vec3d& offset) {
    if (std::optional<Grip>& grip = live_.grips.at(slot)) grip->aim_at(offset);
}

void Sheet::push(int slot, double wheel) {
    if (std::optional<Grip>& grip = live_.grips.at(slot)) grip->push(wheel);
}

void Sheet::release(int slot) {
    if (!live_.grips.at(slot)) return;
    live_.grips[slot].reset();
    live_.recoil = recoil_time;
    relabel();
    wake();
}

void Sheet::wake() {
    live_.calm = 0;
    live_.smooth = false;
}

bool Sheet::asleep() const {
    return scene_.solver.sleep && live_.calm >= calm_time;
}

void Sheet::relabel() {
    std::vector<int> gripped;
    for (const std::optional<Grip>& grip : live_.grips) {
        if (grip) std::ranges::copy(grip->nodes(), std::back_inserter(gripped));
    }
    parts_.relabel(gripped);
    nodes_stale_ = true;
}

// Events fall on the nearest step. Hands let go before others close, so a slot can pass straight
// on.
void Sheet::follow_script(double time) {
    const double now = time + (scene_.timestep / 2);
    follow_cuts(now);
    for (std::size_t k = 0; k < spec_.grabs.size(); ++k) {
        std::optional<int>& slot = live_.script[k].slot;
        if (slot && now > spec_.grabs[k].release.value_or(now))
            release(*std::exchange(slot, std::nullopt));
    }
    for (std::size_t k = 0; k < spec_.grabs.size(); ++k) {
        const GrabSpec& script = spec_.grabs[k];
        ScriptedGrab& state = live_.script[k];
        if (!state.begun && now > script.start) {
            state = {true, grab(script)};
            live_.grabs[k].caught = state.slot.has_value();
        }
    }
}

void Sheet::follow_cuts(double now) {
    const std::span<const Severing> left = std::span(severings_).subspan(live_.severed);
    const std::span due(left.begin(), std::ranges::lower_bound(left, now, {}, &Severing::time));
    if (due.empty()) return;
    solver_.sever(due);
    live_.severed += due.size();
    crossings_stale_ = true;
    relabel();
    wake();
}

Vec3d Sheet::hold_offset(int hold, double time) const {
    if (hold == PinnedNode::frame) return {};
    const int pins = static_cast<int>(spec_.pins.size());
    return offset_on_path((hold < pins ? spec_.pins[hold] : spec_.clamps[hold - pins]).path, 0,
                          time);
}

bool Sheet::holds_move(double from, double to) const {
    for (int hold = 0; hold < static_cast<int>(live_.holds.size()); ++hold) {
        if (length(hold_offset(hold, to) - hold_offset(hold, from)) > 0) return true;
    }
    return false;
}

bool Sheet::step(double time) {
    follow_script(time);
    const bool gripped =
        std::ranges::any_of(live_.grips, [](const auto& grip) { return grip.has_value(); });
    const bool driven = gripped || holds_move(time, time + scene_.timestep);
    if (asleep() && !driven) return false;

    solve::StepRequest request = request_in(scene_, spec_.material);
    request.second_order = live_.smooth && !asleep();
    request.effort = live_.recoil > 0 ? solve::Effort::extra : solve::Effort::usual;
    live_.recoil -= scene_.timestep * (1 + 1e-9);
    live_.calm += scene_.timestep * (1 + 1e-9);
    if (step_or_recover(request, time, [&](const solve::StepRequest& tried, double end) {
            return attempt(tried, end);
        })) {
        ++live_.recoveries;
        live_.smooth = false;
    }
    if (driven) live_.calm = 0;
    nodes_stale_ = true;
    return true;
}

bool Sheet::attempt(solve::StepRequest request, double end_time) {
    for (const PinnedNode& pin : body_.pinned) {
        request.targets.push_back({pin.node, start_.positions[pin.node] +
                                                 vec_cast<float>(hold_offset(pin.hold, end_time))});
        if (pin.hold != PinnedNode::frame) request.watched.push_back(pin.node);
    }
    for (std::size_t k = 0; k < spec_.grabs.size(); ++k) {
        const GrabSpec& script = spec_.grabs[k];
        if (const auto slot = live_.script[k].slot)
            drag(*slot, offset_on_path(script.path, script.start, end_time));
    }
    Grips grips = live_.grips;  // a failed attempt must leave the hands where they were
    for (std::optional<Grip>& grip : grips) {
        if (!grip) continue;
        add_springs(request.targets, grip->advance(request.step));
        std::ranges::copy(grip->nodes(), std::back_inserter(request.watched));
    }
    std::ranges::copy(parts_.watched(), std::back_inserter(request.watched));

    const solve::StepResult result = solver_.step(request);
    if (!result.accepted) return false;

    std::span<const solve::WatchedNode> watched = result.watched;
    const auto next = [&](std::size_t count) {
        return std::exchange(watched, watched.subspan(count)).first(count);
    };
    for (HoldReport& hold : live_.holds) hold.reaction = {};
    for (const PinnedNode& pin : body_.pinned) {
        if (pin.hold != PinnedNode::frame)
            live_.holds[pin.hold].reaction += vec_cast<double>(next(1)[0].reaction);
    }
    for (HoldReport& hold : live_.holds)
        hold.peak_force = max(hold.peak_force, length(hold.reaction));

    bool changed = result.unlinked;
    live_.grips = std::move(grips);
    for (std::optional<Grip>& grip : live_.grips) {
        if (grip) changed |= grip->observe(next(grip->nodes().size()), request.step);
    }
    for (std::size_t k = 0; k < spec_.grabs.size(); ++k) {
        const std::optional<int>& slot = live_.script[k].slot;
        if (!slot) continue;
        if (const std::optional<Grip>& grip = live_.grips[*slot])
            live_.grabs[k].peak_force = max(live_.grabs[k].peak_force, grip->force());
    }
    changed |= parts_.retire_distant(watched);
    if (changed) relabel();

    for (int axis = 0; axis < 2; ++axis) live_.breaks[axis] += result.breaks[axis];
    crossings_stale_ |= result.severed;
    live_.smooth = !result.impact && !result.severed;
    if (result.moving) live_.calm = 0;
    return true;
}

const Surface& Sheet::surface() {
    if (std::exchange(nodes_stale_, false)) {
        const std::vector<Vec3f> positions = solver_.positions();
        const solve::Deformation deformation = solver_.deformation();
        for (int node = 0; node < lattice().count(); ++node) {
            SurfaceNode& shown = surface_.nodes[node];
            parts_.describe(node, shown);
            shown.position = positions[node];
            shown.intact_cell =
                deformation.features[node] != 0 && shown.attachment != Attachment::retired;
            for (int axis = 0; axis < 2; ++axis) {
                shown.strain[axis] = shown.linked[axis] ? deformation.strain[axis][node] : 0;
                shown.slip[axis] = deformation.slip[axis][node];
            }
        }
    }
    if (std::exchange(crossings_stale_, false)) {
        const std::array<YarnGaps, 2> gaps = solver_.gaps();
        surface_.crossings = yarns_.crossings;
        for (int axis = 0; axis < 2; ++axis)
            open_gaps(lattice(), axis, gaps[axis], surface_.crossings);
        ++surface_.crossings_revision;
    }
    return surface_;
}

SheetReport Sheet::report() {
    const auto clamps = live_.holds.begin() + std::ssize(spec_.pins);
    return {.nodes = lattice().count(),
            .mass = parts_.mass(),
            .pieces = parts_.count(),
            .broken_warps = live_.breaks[1],
            .broken_picks = live_.breaks[0],
            .stretch_p99 = stretch_percentile(lattice(), surface(), 0.99),
            .asleep = asleep(),
            .grabs = live_.grabs,
            .pins = {live_.holds.begin(), clamps},
            .clamps = {clamps, live_.holds.end()}};
}

}  // namespace tatter
