// How a sheet answers a pointer: the `states` block of a file.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scene/json_text.hpp"
#include "scene/scene.hpp"

namespace tatter {

struct SheetState {
    std::string name;
    std::string overrides = "{}";  // JSON, to be merged over the rest of the sheet
    double duration = 0.35;        // s, of the transition into this state
    std::string ease = "power2.out";
    std::vector<std::string> on_enter = {};

    // The sheet in this state, with every default, but only the blocks that some state changes.
    std::shared_ptr<const Json> values = {};
    // The same with [least, most] for each number, if any transition overshoots.
    std::shared_ptr<const Json> ranges = {};
};

struct StateTable {
    std::string initial = "rest";
    double pick_threshold = 0.1;  // in the sheet's unit
    std::vector<SheetState> states;

    // The rest is worked out once the whole sheet has been read.
    SheetState unlisted;  // changes nothing
    bool sets_progress = false;
    std::function<SheetSpec(const Json& values)>
        sheet_with;  // for a `.paper` file, as a field has them

    const SheetState& operator[](std::string_view name) const {
        const auto found = std::ranges::find(states, name, &SheetState::name);
        return found == states.end() ? unlisted : *found;
    }
};

// Throws a KeyError at `path` unless the state is one of the five, or is in the table.
void check_state_name(const StateTable& table, const std::string& name, const std::string& path);

}  // namespace tatter
