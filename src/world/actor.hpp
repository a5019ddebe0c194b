// One sheet as a world sees it, whether it is simulated, posed or wound on a roll.
#pragma once

#include <cstdint>
#include <optional>

#include "scene/scene.hpp"
#include "sheet/snapshot.hpp"
#include "world/report.hpp"

namespace tatter {

class Archive;
class EventQueue;

class Actor {
public:
    Actor() = default;
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    virtual ~Actor() = default;

    // Takes one step of step_length from this time. Returns whether anything may have moved.
    virtual bool step(double time) = 0;
    virtual void reset() = 0;
    virtual bool asleep() const = 0;
    // Called after each step, with the sheet's index and the time that the step reached.
    virtual void tell_events(EventQueue& /*queue*/, int /*sheet*/, double /*time*/) {}

    // Takes up what has changed in its spec and its scene, at this time.
    virtual void adjust(double time) = 0;
    // Instead of that, carries on from the actor that had its place, if it is of the same kind.
    virtual void take_over(Actor& old, double time) = 0;
    virtual void keep(Archive& archive) = 0;

    // Hands that are not in the scene's script. `owner` is any number but 0 that tells them apart.
    // Closing fails if there is no material at `style.at`, or no hand is free. The rest do nothing
    // to a hand that holds nothing, as after a reset.
    virtual bool close_hand(std::uint64_t /*owner*/, const GrabSpec& /*style*/) { return false; }
    // At an offset from where it closed, before Staging::turn.
    virtual void aim_hand(std::uint64_t /*owner*/, const Vec3d& /*offset*/) {}
    virtual void open_hand(std::uint64_t /*owner*/) {}
    // N, or nothing if it holds nothing.
    virtual std::optional<double> hand_force(std::uint64_t /*owner*/) const { return {}; }
    // Of the hand in a slot below limits::active_grabs, or 0.
    virtual std::uint64_t hand_owner(int /*slot*/) const { return 0; }

    // Valid until the next step or reset.
    virtual SheetView view() = 0;
    // Where the material point at these sheet coordinates now is. Both are in metres.
    virtual Vec3d probe(const Pair& at) = 0;

    virtual SheetReport report() = 0;
    virtual std::uint64_t state_hash() = 0;
};

}  // namespace tatter
