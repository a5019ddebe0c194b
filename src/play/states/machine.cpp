#include "play/states/machine.hpp"

#include <nlohmann/json.hpp>

#include "scene/wording.hpp"

namespace tatter {
namespace {

// Two objects whose keys mean the same.
bool alike(const Json& one, const Json& other) {
    const auto agree = [&](const char* key) {
        return one.value(key, Json()) == other.value(key, Json());
    };
    return one.is_object() && other.is_object() && agree("type") && agree("base");
}

// Takes the numbers of `to` back toward those of `from`. `ranges` may be null.
void ease_numbers(Json& to, const Json& from, double share, const Json* ranges) {
    const bool bounded = ranges != nullptr && !ranges->is_null();
    if (to.is_number() && from.is_number()) {
        double value = std::lerp(from.get<double>(), to.get<double>(), share);
        if (bounded) value = clamp(value, (*ranges)[0].get<double>(), (*ranges)[1].get<double>());
        // Whole numbers are seeds and counts, whose values in between mean nothing.
        if (to.is_number_float()) to = value;
    } else if (to.is_array() && from.is_array()) {
        for (std::size_t i = 0; i < std::min(to.size(), from.size()); ++i)
            ease_numbers(to[i], from[i], share, bounded ? &(*ranges)[i] : nullptr);
    } else if (alike(to, from)) {
        for (const auto& entry : to.items()) {
            const std::string& key = entry.key();
            if (!from.contains(key)) continue;
            ease_numbers(entry.value(), from[key], share,
                         bounded && ranges->contains(key) ? &(*ranges)[key] : nullptr);
        }
    }
}

}  // namespace

std::optional<std::string> state_after(const std::string& state, Trigger trigger) {
    struct Row {
        const char* from;
        Trigger trigger;
        const char* to;
    };
    constexpr std::array<Row, 7> rows = {{{"rest", Trigger::enter, "hover"},
                                          {"hover", Trigger::leave, "rest"},
                                          {"hover", Trigger::down, "pressed"},
                                          {"pressed", Trigger::up, "hover"},
                                          {"pressed", Trigger::pick, "picked"},
                                          {"picked", Trigger::place, "placed"},
                                          {"picked", Trigger::put_back, "rest"}}};
    for (const Row& row : rows) {
        if (row.from == state && row.trigger == trigger) return row.to;
    }
    return std::nullopt;
}

Json StateMachine::values(const StateTable& table, double time) const {
    const SheetState& target = table[state_in(table)];
    Json values = *target.values;
    if (from) ease_numbers(values, *from, transition.share(time), target.ranges.get());
    return values;
}

void StateMachine::keep(Archive& archive) {
    std::string text = from ? from->dump() : "";
    archive.keep(state, text, transition);
    from = text.empty() ? nullptr : std::make_shared<Json>(parse_json(text));
}

void list_changes(std::vector<std::string>& settings, const std::string& path, const Json& values,
                  const Json& base) {
    for (const auto& entry : values.items()) {
        const auto given = base.find(entry.key());
        if (given != base.end() && alike(entry.value(), *given)) {
            list_changes(settings, path_to(path, entry.key()), entry.value(), *given);
        } else if (given == base.end() || *given != entry.value()) {
            settings.push_back(path_to(path, entry.key()) + "=" + entry.value().dump());
        }
    }
}

}  // namespace tatter
