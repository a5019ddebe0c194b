// One seed's run: a random scene, and all that a careless host might do to it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace tatter::test {

// Only one that a pin or a collider has forced is no fault.
enum class Crossing : std::uint8_t { none, forced, in_step, in_resize, of_strip };

struct RunTally {
    std::int64_t steps = 0;
    int recoveries = 0;
    int tears = 0;
    int resizes_in_mid_tear = 0;
    int most_hands = 0;
    int refusals = 0;                    // of a change, as bad input
    Crossing crossing = Crossing::none;  // the first that is a fault, if there is one
};

enum class SoakBackend : std::uint8_t { cpu, threads, scalar, gpu };

SoakBackend backend_for(int seed);

// Throws a Fault, or the Error of a call that should not have failed. `tell` is given each deed
// before it is done.
RunTally abuse(int seed, const std::function<void(const std::string&)>& tell);

}  // namespace tatter::test
