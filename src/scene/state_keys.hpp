// The keys of states and pointers, which every format shares.
#pragma once

#include "scene/copies.hpp"
#include "scene/formats.hpp"
#include "scene/key.hpp"
#include "scene/pointer_script.hpp"
#include "scene/state_table.hpp"

namespace tatter::schema {

// state_keys.cpp
Key states_key(StateTable& table);
Key state_name_key(const char* name, std::string& field, const char* help);
Key ease_name_key(std::string& field);

// pointer_keys.cpp
Key pointers_key(std::shared_ptr<const PointerScript>& field, Format format);

// state_table.cpp

// Reads a whole sheet at a path, checks it, and gives it back with every default.
using CompleteSheet = std::function<Json(const Json& sheet, const std::string& path)>;

// Works out what each state makes of the sheet at `path`, or throws a KeyError. `bare` is bound to
// that sheet without its states.
std::shared_ptr<const StateTable> resolve_states(StateTable table, const Key& bare,
                                                 const CompleteSheet& complete,
                                                 const std::string& path, Copies& copies);

}  // namespace tatter::schema
