#include "play/states/touches.hpp"

#include <nlohmann/json.hpp>

#include "field/field.hpp"
#include "scene/consistency.hpp"
#include "scene/wording.hpp"
#include "shape/behaviors.hpp"

namespace tatter {
namespace {

// What world_rotation makes this turn of.
Triple degrees_of(const Mat3d& turn) {
    const double level = std::hypot(turn.x.x, turn.y.x);
    const bool locked = level < 1e-9;
    return {
        (locked ? std::atan2(-turn.y.z, turn.y.y) : std::atan2(turn.z.y, turn.z.z)) / radians(1),
        std::atan2(-turn.z.x, level) / radians(1),
        locked ? 0 : std::atan2(turn.y.x, turn.x.x) / radians(1)};
}

void carry(SheetSpec& sheet, const Carried& carried, const Mat3d& shown) {
    const Place away = carried.away();
    const Place place =
        between({to_vec(sheet.position), world_rotation(to_vec(sheet.rotation))},
                {away.position * shown, transposed(shown) * away.turn}, carried.hold());
    sheet.position = {place.position.x, place.position.y, place.position.z};
    sheet.rotation = degrees_of(place.turn);
}

// A behavior is written as its type, and then its progress.
void write_progress(Json& values, double progress) {
    if (values.contains("behavior") && values["behavior"].size() > 1)
        *std::next(values["behavior"].begin()) = progress;
}

std::string path_of(const SceneFile& file, std::size_t sheet) {
    return file.format == Format::paper ? "" : path_to("sheets", sheet);
}

}  // namespace

Touches::Touch& Touches::touch(SheetId sheet) {
    Touch& found = touches_[sheet];
    found.stale = true;
    return found;
}

std::string Touches::state(SheetId sheet) const {
    const StateTable* const table = targets_.table(sheet);
    if (table == nullptr) return "";
    const auto found = touches_.find(sheet);
    return found == touches_.end() ? table->initial : found->second.machine.state_in(*table);
}

bool Touches::fire(SheetId sheet, Trigger trigger) {
    const std::optional<std::string> next = state_after(state(sheet), trigger);
    if (next) go(sheet, *next);
    return next.has_value();
}

void Touches::go(SheetId sheet, const std::string& name) {
    const StateTable& table = *targets_.table(sheet);
    if (state(sheet) == name) return;
    const double time = targets_.world().time();
    Touch& touched = touch(sheet);
    Json from = touched.machine.values(table, time);
    // Playback gives way to states that set the progress, from wherever it has got to.
    if (table.sets_progress && !touched.stops_play) {
        touched.stops_play = true;
        if (targets_.now(sheet).shape.play)
            write_progress(from, progress_at(targets_.now(sheet), time));
    }
    touched.machine = {name, std::make_shared<Json>(std::move(from)),
                       Transition::into(table[name], time)};
    touched.torn |= name == "picked";
    if (touched.carried && name == "rest") touched.carried->go_home(touched.machine.transition);
    targets_.tell(Event::Kind::state, sheet, {}, 0, name);
}

void Touches::pick_up(SheetId sheet, const Vec3d& grip) {
    touch(sheet).carried.emplace(targets_.pad(sheet).place, grip);
}

Carried* Touches::carried(SheetId sheet) {
    const auto found = touches_.find(sheet);
    if (found == touches_.end()) return nullptr;
    std::optional<Carried>& carried = found->second.carried;
    return carried ? &*carried : nullptr;
}

void Touches::put_down(SheetId sheet, const DropZone* zone) {
    Carried* const held = carried(sheet);
    if (held == nullptr) return;
    Place goal = held->aimed_place();
    if (zone != nullptr) {
        const Pad pad = targets_.pad(*zone);
        const double facing = dot(pad.normal(), goal.turn * Vec3d{0, 0, 1}) < 0 ? -1 : 1;
        constexpr double layer = 3e-4;  // m
        constexpr int most_layers = 32;
        const double height = layer * (2 + (placed_++ % most_layers));
        goal.position = pad.point(zone->snap ? Pair() : pad.coordinates(goal.position)) +
                        (pad.normal() * (facing * height));
        goal.turn = pad.place.turn * Mat3d{{facing, 0, 0}, {0, 1, 0}, {0, 0, facing}};
    }
    const StateTable* const table = targets_.table(sheet);
    const SheetState& arriving = table != nullptr ? (*table)[state(sheet)] : SheetState();
    held->land(goal, Transition::into(arriving, targets_.world().time()));
}

void Touches::set_progress(int sheet, double progress) {
    const SheetSpec& given = targets_.given({sheet});
    touch({sheet}).dragged = {progress, progress_at(given, 0), given.shape.play};
}

void Touches::advance(SheetId sheet, Touch& touch, double step) {
    if (touch.carried) {
        touch.stale |= touch.carried->advance(targets_.now(sheet), time_, step);
        if (touch.carried->is_home()) touch.carried.reset();
    }
    if (!touch.machine.from) return;
    touch.stale = true;
    if (!touch.machine.transition.is_over(time_)) return;
    touch.machine.from.reset();
    const StateTable* const table = targets_.table(sheet);
    if (table == nullptr) return;
    for (const std::string& action : (*table)[touch.machine.state].on_enter) {
        targets_.world().events().push({Event::Kind::emit,
                                        sheet.index,
                                        sheet.in_field,
                                        time_,
                                        {},
                                        0,
                                        action.substr(action.find(':') + 1)});
    }
}

bool Touches::advance(double step) {
    time_ = targets_.world().time() + step;
    bool in_scene = false;
    for (auto& [sheet, touch] : touches_) {
        advance(sheet, touch, step);
        if (!std::exchange(touch.stale, false)) continue;
        if (sheet.in_field)
            show_in_field(sheet.index, touch, paper_of(targets_.given(sheet), touch));
        in_scene |= !sheet.in_field;
    }
    return in_scene;
}

bool Touches::at_rest() const {
    return std::ranges::none_of(touches_, [](const auto& entry) {
        const Touch& touch = entry.second;
        return touch.stale || touch.machine.from || (touch.carried && touch.carried->is_moving());
    });
}

void Touches::follow_file() {
    std::erase_if(touches_, [&](const auto& entry) { return !targets_.has(entry.first); });
    for (auto& [sheet, touch] : touches_) {
        if (touch.dragged && !touch.dragged->holds_for(targets_.given(sheet)))
            touch.dragged.reset();
    }
    std::map<const SheetSpec*, std::shared_ptr<const SheetSpec>> initial;
    for (SheetId sheet = {0, true}; targets_.has(sheet); ++sheet.index) {
        if (const auto found = touches_.find(sheet); found != touches_.end()) {
            show_in_field(sheet.index, found->second,
                          paper_of(targets_.given(sheet), found->second));
            continue;
        }
        const SheetSpec& given = targets_.given(sheet);
        const auto [paper, is_new] = initial.try_emplace(&given);
        if (is_new) paper->second = paper_of(given, Touch());
        show_in_field(sheet.index, Touch(), paper->second);
    }
}

std::shared_ptr<const SheetSpec> Touches::paper_of(const SheetSpec& given,
                                                   const Touch& touch) const {
    if (!given.states) return nullptr;
    const Json values = touch.machine.values(*given.states, time_);
    const bool plays = given.shape.play && !touch.stops_play;
    if (values == *given.states->unlisted.values && plays == given.shape.play) return nullptr;
    auto paper = std::make_shared<SheetSpec>(given.states->sheet_with(values));
    paper->shape.play = plays;
    return paper;
}

void Touches::show_in_field(int sheet, const Touch& touch,
                            std::shared_ptr<const SheetSpec> paper) const {
    Field& field = *targets_.field();
    FieldTouch shown = field.touch(sheet);
    shown.paper = std::move(paper);
    shown.hold = touch.carried ? touch.carried->hold() : 0;
    if (touch.carried) shown.held = touch.carried->away();
    shown.torn = touch.torn;
    field.set_touch(sheet, std::move(shown));
}

Overlay Touches::overlay(const SceneFile& file) const {
    struct Handled {
        std::size_t sheet = 0;
        std::optional<Carried> carried;
        std::optional<double> progress;
    };
    Overlay overlay;
    std::vector<Handled> handled;
    for (std::size_t i = 0; i < file.scene.sheets.size(); ++i) {
        const SheetSpec& sheet = file.scene.sheets[i];
        const auto found = touches_.find({static_cast<int>(i)});
        const Touch& touch = found == touches_.end() ? Touch() : found->second;
        const std::string path = path_of(file, i);
        if (sheet.states) {
            list_changes(overlay.settings, path, touch.machine.values(*sheet.states, time_),
                         *sheet.states->unlisted.values);
        }
        std::optional<double> progress;
        if (touch.dragged && touch.dragged->holds_for(sheet)) progress = touch.dragged->progress;
        if (progress || (touch.stops_play && sheet.states))
            overlay.settings.push_back(path_to(path, "play") + "=false");
        if (progress || (touch.carried && !is_simulated(sheet)))
            handled.push_back({i, touch.carried, progress});
    }
    if (handled.empty()) return overlay;
    overlay.touch = [handled](Scene& scene) {
        for (const auto& [index, carried, progress] : handled) {
            SheetSpec& sheet = scene.sheets.at(index);
            if (carried) carry(sheet, *carried, shown_turn(scene));
            if (progress && sheet.shape.behavior)
                sheet.shape.behavior = shape::with_progress(*sheet.shape.behavior, *progress);
        }
    };
    return overlay;
}

std::vector<std::vector<std::string>> settings_of_states(const SceneFile& file) {
    std::vector<std::vector<std::string>> all;
    for (std::size_t i = 0; i < file.scene.sheets.size(); ++i) {
        const StateTable* const table = file.scene.sheets[i].states.get();
        if (table == nullptr) continue;
        for (const SheetState& state : table->states)
            list_changes(all.emplace_back(), path_of(file, i), *state.values,
                         *table->unlisted.values);
    }
    return all;
}

}  // namespace tatter
