// One sheet's way through its table of states.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "math/archive.hpp"
#include "play/states/transition.hpp"

namespace tatter {

enum class Trigger : std::uint8_t { enter, leave, down, up, pick, place, put_back };

// The state to which a trigger takes this one, if any.
std::optional<std::string> state_after(const std::string& state, Trigger trigger);

struct StateMachine {
    std::string state;  // empty until it leaves the initial one
    // While it is on its way there:
    std::shared_ptr<const Json> from = {};
    Transition transition = {};

    const std::string& state_in(const StateTable& table) const {
        return state.empty() ? table.initial : state;
    }
    // As SheetState::values. The table is not kept, as the host may change it at any time.
    Json values(const StateTable& table, double time) const;
    void keep(Archive& archive);
};

// Adds a PATH=JSON for each part of `values` that differs from `base`.
void list_changes(std::vector<std::string>& settings, const std::string& path, const Json& values,
                  const Json& base);

}  // namespace tatter
