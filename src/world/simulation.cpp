#include "world/simulation.hpp"

#include <algorithm>

#include "solve/stepping.hpp"
#include "world/pace.hpp"
#include "world/settle.hpp"

namespace tatter {
namespace {

constexpr double recoil_time = 0.1;  // s after a release
constexpr Steering unsteered = {};

std::vector<Body> bodies_of(std::span<const SheetSpec* const> specs) {
    std::vector<Body> bodies;
    for (const SheetSpec* const spec : specs) bodies.push_back(place_body(*spec));
    return bodies;
}

std::vector<solve::Member> members_of(std::span<const SheetSpec* const> specs,
                                      const std::vector<Body>& bodies) {
    std::vector<solve::Member> members;
    members.reserve(specs.size());
    for (std::size_t i = 0; i < specs.size(); ++i)
        members.push_back({bodies[i], *specs[i], Hands::most_nodes(bodies[i].lattice, *specs[i])});
    return members;
}

bool are_pierced(std::span<Sheet* const> sheets) {
    std::vector<PlacedCells> cells;
    for (Sheet* const sheet : sheets) {
        if (sheet != nullptr) cells.push_back(sheet->placed_cells());
    }
    return any_cell_is_pierced(cells);
}

}  // namespace

Simulation::Simulation(const Scene& scene, std::span<const SheetSpec* const> specs,
                       const WorldOptions& options, const Legacy* legacy, const Steering* steering)
    : scene_(scene),
      options_(options),
      steering_(steering != nullptr ? *steering : unsteered),
      bodies_(bodies_of(specs)),
      solver_(members_of(specs, bodies_), obstacles_of(scene), scene.solver, options.solver),
      starts_(specs.size()) {
    for (int i = 0; std::cmp_less(i, specs.size()); ++i) {
        Sheet& sheet = sheets_.emplace_back(scene, *specs[i], bodies_[i], solver_.region(i));
        mechanics_.push_back(specs[i]->settle ? own_mechanics(sheet, bodies_[i]) : 0);
    }
    if (legacy != nullptr) {
        take_over(*legacy);
    } else {
        reset();
    }
}

const Drape& Simulation::start_of(std::size_t sheet) {
    std::optional<Drape>& start = starts_[sheet];
    if (start) return *start;
    const SheetSpec& spec = sheets_[sheet].spec();
    return start.emplace(spec.settle ? settled_drape(scene_, spec, mechanics_[sheet], options_)
                                     : Drape{bodies_[sheet].positions});
}

std::string Simulation::drapes() {
    std::string bytes;
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        if (sheets_[i].spec().settle) bytes += encode_drape(start_of(i));
    }
    return bytes;
}

void Simulation::reset() {
    live_ = {};
    for (std::size_t i = 0; i < sheets_.size(); ++i) sheets_[i].restart(start_of(i).positions);
    // Sheets settle alone, and holds learn their reactions from a step.
    const SheetSpec& first = sheets_[0].spec();
    if (sheets_.size() == 1 && start_of(0).at_rest && length(bodies_[0].velocity) == 0 &&
        first.pins.empty() && first.clamps.empty()) {
        live_.calm = calm_time;
    }
}

void Simulation::take_over(const Legacy& legacy) {
    using enum Sheet::Handover;
    live_.drift = legacy.drift;
    std::vector<Sheet::Handover> handovers;
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        Sheet* const old = legacy.sheets[i];
        const Sheet::Handover handover =
            old != nullptr ? sheets_[i].take_over(*old, legacy.time, legacy.pins_glide) : refused;
        if (handover == refused) sheets_[i].restart(start_of(i).positions);
        handovers.push_back(handover);
    }
    const auto any = [&](Sheet::Handover kind) { return std::ranges::count(handovers, kind) > 0; };
    if (any(strained) || (any(refused) && any(exact))) part_sheets(legacy, any(strained));
}

void Simulation::expect(const Scene& next, double time) {
    live_.drift.follow(scene_, next, time);
    solver_.reshape(obstacles_of(next));
    live_.calm = 0;
    for (std::optional<Drape>& start : starts_) {
        if (start) start->at_rest = false;
    }
}

void Simulation::keep(Archive& archive) {
    archive.keep(live_);
    for (Sheet& sheet : sheets_) sheet.keep(archive);
}

// Steps so short that only stretching has time to act take out the strain of a resize or a new
// grid, which would otherwise fling or tear the sheet.
void Simulation::relax(double time) {
    constexpr int steps = 6;
    std::vector<std::vector<Vec3f>> velocities;
    velocities.reserve(sheets_.size());
    for (Sheet& sheet : sheets_) velocities.push_back(sheet.velocities());
    solve::StepRequest request;
    request.step = 5e-4;
    request.from_rest = true;
    request.effort = solve::Effort::last_resort;
    for (int k = 0; k < steps; ++k) step_quietly(request, time);
    for (std::size_t i = 0; i < sheets_.size(); ++i)
        sheets_[i].set_motion({sheets_[i].positions(), velocities[i]});
}

// A new grid cuts the corners of folds, and a sheet may grow into its neighbour or start again
// inside it. Then all go back toward where they were first placed, as far as it takes to part them.
void Simulation::part_sheets(const Legacy& legacy, bool strained) {
    std::vector<Sheet*> sheets;
    std::vector<solve::Motion> handed;
    for (Sheet& sheet : sheets_) {
        sheets.push_back(&sheet);
        handed.push_back({sheet.positions(), sheet.velocities()});
    }
    if (strained) relax(legacy.time);
    if (!scene_.solver.self_contact || !are_pierced(sheets) || are_pierced(legacy.sheets)) return;
    for (const float share : {1.0f / 256, 1.0f / 64, 1.0f / 16, 0.25f, 0.5f, 1.0f}) {
        for (std::size_t i = 0; i < sheets_.size(); ++i) {
            solve::Motion motion = handed[i];
            for (std::size_t node = 0; Vec3f& position : motion.positions)
                position += (bodies_[i].positions[node++] - position) * share;
            sheets_[i].set_motion(motion);
            if (legacy.pins_glide) sheets_[i].start_gliding(legacy.time);
        }
        if (share < 1 && are_pierced(sheets)) continue;
        relax(legacy.time);
        if (!are_pierced(sheets)) return;
    }
}

solve::StepResult Simulation::step_quietly(solve::StepRequest request, double time) {
    surround(scene_, steering_, live_.drift, time, request);
    for (solve::ObstaclePlace& place : request.obstacles) place = {place.centre + place.move, {}};
    request.eddies = {};
    request.damage = false;
    for (const Sheet& sheet : sheets_) sheet.ask_pins(request.sheets.emplace_back(), time);
    return solver_.step(request);
}

void Simulation::wake() {
    live_.calm = 0;
    live_.smooth = false;
}

bool Simulation::asleep() const {
    const auto disturbed = [](const Sheet& sheet) { return sheet.news().disturbed; };
    return scene_.solver.sleep && live_.calm >= calm_time &&
           std::ranges::none_of(sheets_, disturbed);
}

bool Simulation::step(double time) {
    bool driven = surroundings_change(scene_, steering_, time);
    for (Sheet& sheet : sheets_) {
        driven |= sheet.follow_script(time);
        const Sheet::News news = sheet.take_news();
        if (news.disturbed) wake();
        if (news.released) live_.recoil = recoil_time;
    }
    if (asleep() && !driven) return false;

    solve::StepRequest request;
    request.step = step_length(scene_);
    request.second_order = live_.smooth && !asleep();
    request.effort = live_.recoil > 0 ? solve::Effort::extra : solve::Effort::usual;
    live_.recoil -= step_length(scene_) * (1 + 1e-9);
    live_.calm += step_length(scene_) * (1 + 1e-9);
    if (step_or_recover(request, time, [&](const solve::StepRequest& tried, double end) {
            return attempt(tried, end);
        })) {
        ++live_.recoveries;
        live_.smooth = false;
    }
    if (driven) live_.calm = 0;
    return true;
}

bool Simulation::attempt(const solve::StepRequest& tried, double end_time) {
    std::vector<solve::Holding> holdings = std::move(request_.sheets);
    request_ = tried;
    request_.sheets = std::move(holdings);
    request_.sheets.resize(sheets_.size());
    surround(scene_, steering_, live_.drift, end_time, request_);
    for (std::size_t i = 0; i < sheets_.size(); ++i)
        sheets_[i].propose(request_.sheets[i], tried.step, end_time);
    const solve::StepResult& result = solver_.step(request_);
    if (!result.accepted) return false;

    bool broke = false;
    for (std::size_t i = 0; i < sheets_.size(); ++i)
        broke |= sheets_[i].accept(result.sheets[i], tried.step);
    live_.smooth = !result.impact && !broke;
    if (result.moving || broke) live_.calm = 0;
    return true;
}

}  // namespace tatter
