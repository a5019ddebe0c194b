// From a table's overrides to the sheet that each state stands for.
#include <nlohmann/json.hpp>

#include "math/ease.hpp"
#include "scene/documents.hpp"
#include "scene/input_error.hpp"
#include "scene/state_keys.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

// The first that a JSON Schema states, at any depth.
Json range_in(const Json& rule) {
    if (rule.contains("maximum")) {
        constexpr double margin = 1e-3;
        return {rule.contains("minimum") ? rule["minimum"].get<double>()
                                         : rule["exclusiveMinimum"].get<double>() + margin,
                rule["maximum"]};
    }
    for (const Json& part : rule.is_structured() ? rule : Json::array()) {
        if (Json range = range_in(part); !range.is_null()) return range;
    }
    return nullptr;
}

Json ranges_of(const Json& values, const Value& declared) {
    if (values.is_number()) return range_in(declared.json_schema(Unknown::kept));
    Json ranges;
    if (values.is_array()) {
        for (const Json& item : values)
            ranges.push_back(
                ranges_of(item, declared.item() != nullptr ? *declared.item() : declared));
    } else if (values.is_object()) {
        Keys keys = declared.keys();
        for (const Key& kind : declared.kinds()) {
            if (values.value("type", Json()) == kind.name) keys = keys + kind.value->keys();
        }
        for (const Key& key : keys) {
            if (values.contains(key.name))
                ranges[key.name] = ranges_of(values[key.name], *key.value);
        }
    }
    return ranges;
}

bool overshoots(const SheetState& state) {
    const Ease::Curve curve = Ease::named(state.ease).value_or(Ease()).curve;
    return curve == Ease::Curve::back || curve == Ease::Curve::elastic;
}

// A behavior is written as its type, and then its progress.
bool differ_in_progress(const Json& one, const Json& other) {
    const auto progress = [](const Json& sheet) {
        return sheet.contains("behavior") && sheet["behavior"].size() > 1
                   ? *std::next(sheet["behavior"].begin())
                   : Json();
    };
    return progress(one) != progress(other);
}

Json with_overrides(Json sheet, const Json& overrides) {
    // The numbers of one material are not to be laid over another.
    if (overrides.contains("material") && overrides["material"].contains("base"))
        sheet.erase("material");
    merge_over(sheet, overrides, NullKey::replaces);
    return sheet;
}

}  // namespace

std::shared_ptr<const StateTable> resolve_states(StateTable table, const Key& bare,
                                                 const CompleteSheet& complete,
                                                 const std::string& path, Copies& copies) {
    const std::string block = path_to(path, "states");
    check_state_name(table, table.initial, path_to(block, "initial"));
    const Json base = bare.value->write();
    copies.add(bytes_in(base), table.states.size(), block);
    std::vector<Json> sheets;
    std::vector<std::string> changed;
    for (const SheetState& state : table.states) {
        const Json& sheet = sheets.emplace_back(
            complete(with_overrides(base, Json::parse(state.overrides)),
                     path_to(path_to(block, "states"), state.name) + ".overrides"));
        table.sets_progress |= differ_in_progress(sheet, base);
        for (const auto& entry : sheet.items()) {
            if (!base.contains(entry.key()) || base[entry.key()] != entry.value())
                changed.push_back(entry.key());
        }
    }
    const bool bounded = std::ranges::any_of(table.states, overshoots);
    const auto keep = [&](SheetState& state, const Json& sheet) {
        Json values = Json::object();
        for (const std::string& key : changed) {
            if (sheet.contains(key)) values[key] = sheet[key];
        }
        if (bounded) state.ranges = std::make_shared<Json>(ranges_of(values, *bare.value));
        state.values = std::make_shared<Json>(std::move(values));
    };
    for (std::size_t i = 0; i < sheets.size(); ++i) keep(table.states[i], sheets[i]);
    keep(table.unlisted, base);
    return std::make_shared<const StateTable>(std::move(table));
}

}  // namespace tatter::schema
