// The keys of the `pointers` block, and the rules that tie it to the rest of a scene.
#include <map>

#include "scene/consistency.hpp"
#include "scene/field_spec.hpp"
#include "scene/input_error.hpp"
#include "scene/state_keys.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace schema {
namespace {

using Action = Cue::Action;

constexpr Range place = {-1000, 1000};
constexpr Range moment = {0, limits::seconds};
constexpr Range reach = {-limits::pointer_reach, limits::pointer_reach};

Key index_key(const char* name, std::optional<int>& field, const char* help) {
    return optional(field, [&](int& index) { return number(name, &index, "", {0, 1e6}, help); });
}

template <std::size_t count>
Key numbers_key(const char* name, std::optional<std::array<double, count>>& field, const char* unit,
                Range range, const char* help) {
    return optional(field, [&](std::array<double, count>& numbers) {
        return number(name, std::span<double>(numbers), unit, range, help);
    });
}

template <class Enum>
Names<Enum> names_of(std::span<const char* const> words) {
    Names<Enum> names;
    for (const char* const word : words) names.emplace_back(word, static_cast<Enum>(names.size()));
    return names;
}

Keys cue_keys(Cue& cue, const char* unit) {
    const auto only_for = [&cue](Action action, Key key) {
        key = only_if([&cue, action] { return cue.action == action; }, "", std::move(key));
        key.otherwise = std::string(R"(has no effect without "do": ")") +
                        action_names[static_cast<int>(action)] + '"';
        return key;
    };
    return {
        named("do", cue.action, names_of<Action>(action_names),
              "What the pointer does once it is where the cue puts it."),
        number("id", &cue.id, "", {0, limits::pointer_id}, "Tells pointers apart."),
        optional_number("time", cue.time, "s", moment,
                        "When the cue begins; without it, when this pointer's last one ends."),
        number("duration", &cue.duration, "s", moment,
               "How long the pointer takes to get there, or the wheel to turn."),
        only_if([&cue] { return cue.duration > 0; }, "has no effect without a duration",
                ease_name_key(cue.ease)),
        index_key("sheet", cue.sheet, "Goes to this sheet of the scene."),
        index_key("fieldSheet", cue.field_sheet, "Goes to this sheet of the field."),
        optional_text("zone", cue.zone, "Goes to the drop zone of this name."),
        numbers_key("at", cue.at, unit, place,
                    "Where on that sheet or zone, from its centre. Alone, on the first sheet."),
        numbers_key("to", cue.to, unit, place, "Goes to this point of the world."),
        numbers_key("by", cue.by, unit, place, "Goes this far from where it is."),
        numbers_key("ray", cue.ray, "m", reach,
                    "Points along this origin and direction, as in a recording."),
        only_for(Action::wheel,
                 number("delta", &cue.delta, "pixels", reach, "The wheel's deltaY.")),
        only_for(Action::state,
                 state_name_key("state", cue.state, "The state that the sheet is sent to.")),
        only_for(Action::key, named("key", cue.key, names_of<Button>(button_names),
                                    "An arrow key, Home or End.")),
        only_for(Action::key, flag("pressed", cue.pressed, "False lets the key go.")),
    };
}

Keys zone_keys(DropZone& zone, const char* unit) {
    const auto own = [&zone](Key key) {
        return only_if([&zone] { return !zone.sheet; }, "has no effect, as the zone is a sheet",
                       std::move(key));
    };
    return {
        required(text("name", zone.name, "Given with the event of a drop.")),
        index_key("sheet", zone.sheet, "A sheet of the scene, whose place and size it takes."),
        own(number("position", zone.position, unit, place, "Its centre.")),
        own(number("rotation", zone.rotation, "degrees", {-360, 360},
                   "Turns about the world's x, then y, then z.")),
        own(number("size", zone.size, unit, {0, 1000, true}, "Width and height.")),
        flag("snap", zone.snap, "A sheet settles on its centre, and not where it is dropped."),
    };
}

}  // namespace

Key pointers_key(std::shared_ptr<const PointerScript>& field, Format format) {
    const char* const unit = format == Format::tatter || format == Format::stage ? "m" : "units";
    return optional(field, [&](PointerScript& script) {
        Keys keys = {
            list("zones",
                 items(script.zones, [&](DropZone& zone) { return zone_keys(zone, unit); }), 0,
                 limits::drop_zones, "Rectangles on which a picked sheet can be placed."),
            list("script", items(script.cues, [&](Cue& cue) { return cue_keys(cue, unit); }), 0,
                 limits::cues, "Cues that move and press pointers."),
        };
        if (format == Format::paper) {
            keys.push_back(optional_number(
                "seconds", script.seconds, "s", moment,
                "Length of a run; without it, long enough for the script to play out."));
        }
        return group("pointers", keys, "Drop zones, and a script for pointers.", {.closed = true});
    });
}

}  // namespace schema

namespace {

struct NamedSheet {
    Pair size;
    const StateTable* states;
};

NamedSheet sheet_named(const Scene& scene, SheetId id, const std::string& path) {
    const std::size_t count = !id.in_field  ? scene.sheets.size()
                              : scene.field ? count_of(*scene.field)
                                            : 0;
    if (static_cast<std::size_t>(id.index) >= count) {
        throw KeyError(path_to(path, id.in_field ? "fieldSheet" : "sheet"),
                       "is " + std::to_string(id.index) + ", but the " +
                           (id.in_field ? "field" : "scene") + " has " + std::to_string(count) +
                           " sheets, counted from 0");
    }
    if (!id.in_field) return {scene.sheets[id.index].size, scene.sheets[id.index].states.get()};
    const FieldSheet& own = scene.field->sheet(id.index);
    const SheetSpec& paper = scene.field->papers[own.paper];
    return {size_of(own, paper), paper.states.get()};
}

void check_cue(const Scene& scene, const Cue& cue, const std::string& path) {
    const std::array places = {cue.names_sheet(),    cue.sheet && cue.field_sheet,
                               cue.zone.has_value(), cue.to.has_value(),
                               cue.by.has_value(),   cue.ray.has_value()};
    if (std::ranges::count(places, true) > 1) {
        throw KeyError(path, "may have only one of sheet, fieldSheet, zone, to, by and ray");
    }
    if (cue.ray && length(Vec3d{(*cue.ray)[3], (*cue.ray)[4], (*cue.ray)[5]}) < 1e-9) {
        throw KeyError(path_to(path, "ray"),
                       "its last three numbers must be a direction, not zero");
    }
    const std::vector<DropZone>& zones = scene.pointers->zones;
    if (cue.zone && std::ranges::find(zones, *cue.zone, &DropZone::name) == zones.end()) {
        throw KeyError(path_to(path, "zone"),
                       '"' + excerpt(*cue.zone) + "\" is not the name of any of pointers.zones");
    }
    if (!cue.names_sheet() && cue.action != Cue::Action::state) return;
    const auto [size, states] = sheet_named(scene, cue.target(), path);
    SheetSpec sheet;
    sheet.size = size;
    const auto [x, y] = cue.at.value_or(Pair());
    if (!lies_on(sheet, {x * scene.file_unit, y * scene.file_unit})) {
        throw KeyError(path_to(path, "at"),
                       "must lie on the sheet, which is " +
                           number_text(sheet.size[0] / scene.file_unit) + " by " +
                           number_text(sheet.size[1] / scene.file_unit) + " about its centre");
    }
    if (cue.action != Cue::Action::state) return;
    if (states == nullptr) throw KeyError(path_to(path, "state"), "the sheet has no states");
    check_state_name(*states, cue.state, path_to(path, "state"));
}

}  // namespace

std::vector<double> start_times(const std::vector<Cue>& cues) {
    std::map<int, double> ends;
    std::vector<double> starts;
    starts.reserve(cues.size());
    for (const Cue& cue : cues) {
        double& end = ends[cue.id];
        end = starts.emplace_back(cue.time.value_or(end)) + cue.duration;
    }
    return starts;
}

void check_pointers(const Scene& scene) {
    if (!scene.pointers) return;
    for (std::size_t i = 0; const DropZone& zone : scene.pointers->zones) {
        const std::string path = path_to("pointers.zones", i++);
        if (zone.sheet) sheet_named(scene, {*zone.sheet}, path);
    }
    for (std::size_t i = 0; const Cue& cue : scene.pointers->cues)
        check_cue(scene, cue, path_to("pointers.script", i++));
}

void fit_clip_to_pointers(Scene& scene) {
    if (!scene.pointers) return;
    constexpr double aftermath = 1;  // s
    const std::vector<Cue>& cues = scene.pointers->cues;
    for (std::size_t i = 0; const double start : start_times(cues)) {
        const double end = start + cues[i++].duration + aftermath;
        scene.seconds = clamp(end, scene.seconds, limits::seconds);
    }
    scene.seconds = scene.pointers->seconds.value_or(scene.seconds);
}

}  // namespace tatter
