// Something that happened in a step, for a host to react to.
#pragma once

#include <cstdint>
#include <string>

#include "scene/tuples.hpp"

namespace tatter {

struct Event {
    // In the order of tt_event_kind, which says what each means.
    enum class Kind : std::uint8_t {
        crease,
        tear,
        piece_off,
        sleep,
        wake,
        grab,
        release,
        progress,
        state,
        emit,
        drop
    };

    Kind kind = Kind::crease;
    int sheet = -1;
    bool in_field = false;
    double time = 0;  // s
    Pair at = {};     // sheet coordinates
    double value = 0;
    std::string name = {};
};

}  // namespace tatter
