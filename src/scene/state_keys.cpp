#include "scene/state_keys.hpp"

#include <nlohmann/json.hpp>

#include "math/ease.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

const std::vector<std::string> core_states = {"rest", "hover", "pressed", "picked", "placed"};

bool is_state_name(std::string_view name) {
    return name.starts_with("custom:") || std::ranges::find(core_states, name) != core_states.end();
}

bool is_action(std::string_view action) {
    constexpr std::string_view verb = "emit:";
    return action.starts_with(verb) && action.size() > verb.size() &&
           lower_case(action).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-",
                                                verb.size()) == std::string::npos;
}

constexpr TextRule state_name = {
    .allowed = R"("rest", "hover", "pressed", "picked", "placed" or "custom:NAME")",
    .accepts = is_state_name,
    .pattern = "^((rest|hover|pressed|picked|placed)$|custom:)"};

constexpr TextRule action_name = {.allowed = R"("emit:EVENT", in letters, digits, _ and -)",
                                  .accepts = is_action,
                                  .pattern = "^emit:[A-Za-z0-9_-]+$"};

// Kept as it is given. Only the rest of the file can tell whether it is valid.
class Overrides final : public Plain {
public:
    explicit Overrides(std::string& field) : field_(&field) {}

    void store(const Json& json, const std::string& path) const override {
        if (!json.is_object()) {
            refuse(json, path);
        }
        if (json.contains("states")) {
            throw KeyError(path_to(path, "states"), "a state may not have states of its own");
        }
        if (json.contains("pointers")) {
            throw KeyError(path_to(path, "pointers"), "a state may not have pointers");
        }
        *field_ = format_json(json);
    }
    Json write() const override { return Json::parse(*field_); }
    Json rule() const override { return {{"type", "object"}, {"properties", {{"states", false}}}}; }
    std::string allowed() const override { return "an object"; }

private:
    std::string* field_;
};

Key state_key(SheetState& state) {
    const auto action = [](std::string& name) { return text("", name, "", action_name); };
    return group("",
                 {
                     {"overrides", std::make_shared<Overrides>(state.overrides), "",
                      "Keys that are merged over the rest of the sheet, which must stay valid."},
                     group("transition",
                           {number("duration", &state.duration, "s", {0, 5}, "How long it takes."),
                            ease_name_key(state.ease)},
                           "The change into this state."),
                     list("onEnter", values(state.on_enter, action), 0, limits::short_list,
                          "Actions on arrival."),
                 },
                 "");
}

// An object whose keys are the names of states.
class StateMap final : public Value {
public:
    explicit StateMap(std::vector<SheetState>& field)
        : state_(stand_in<SheetState>(field)), key_(state_key(state_->value())) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        if (!json.is_object()) {
            refuse(json, path);
        }
        Json least = Json::object();
        for (const auto& entry : json.items()) {
            const std::string at = path_to(path, entry.key());
            if (!is_state_name(entry.key())) {
                throw KeyError(at, "is not a state. " + suggestion(entry.key(), core_states) +
                                       "It must be " + state_name.allowed);
            }
            state_->reset();
            state_->value().name = entry.key();
            least[entry.key()] = item()->read(entry.value(), at, reading);
            state_->store();
        }
        return least;
    }

    Json write() const override {
        Json object = Json::object();
        while (state_->fetch(object.size())) {
            object[state_->value().name] = item()->write();
        }
        return object;
    }

    Json json_schema(Unknown unknown) const override {
        return {{"type", "object"},
                {"propertyNames", {{"pattern", state_name.pattern}}},
                {"additionalProperties", item()->json_schema(unknown)}};
    }

    std::string allowed() const override { return "an object with a key for each state"; }
    const Value* item() const override { return key_.value.get(); }

private:
    std::shared_ptr<StandInFor<SheetState, std::vector<SheetState>>> state_;
    Key key_;
};

}  // namespace

Key state_name_key(const char* name, std::string& field, const char* help) {
    return text(name, field, help, state_name);
}

Key ease_name_key(std::string& field) {
    return text("ease", field, "How it gathers and loses speed, as GSAP names it.",
                {.allowed = Ease::allowed,
                 .accepts = [](std::string_view name) { return Ease::named(name).has_value(); }});
}

Key states_key(StateTable& table) {
    return group("states",
                 {
                     state_name_key("initial", table.initial, "The state at the start."),
                     number("pickThreshold", &table.pick_threshold, "units", {0.005, 1},
                            "How far a pressed sheet is dragged before it is picked."),
                     {"states", std::make_shared<StateMap>(table.states), "",
                      "The states, named as for `initial`."},
                 },
                 "How the sheet answers a pointer.");
}

}  // namespace tatter::schema

void tatter::check_state_name(const StateTable& table, const std::string& name,
                              const std::string& path) {
    std::vector<std::string> names = schema::core_states;
    for (const SheetState& state : table.states) {
        if (state.name.starts_with("custom:")) names.push_back(state.name);
    }
    if (std::ranges::find(names, name) != names.end()) return;
    throw KeyError(path, '"' + excerpt(name) + "\" is not a state of this sheet. " +
                             suggestion(name, names) + "It has " + joined(names));
}
