// A scene's file being played: its world, kept in step with its keyframes, its states and its host.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "play/checkpoint.hpp"
#include "scene/load.hpp"
#include "scene/revisions.hpp"
#include "world/event.hpp"
#include "world/world.hpp"

namespace tatter {

class Pointers;

class Show {
public:
    Show(SceneFile file, const WorldOptions& options);
    ~Show();
    Show(const Show&) = delete;
    Show& operator=(const Show&) = delete;

    // One step of step_length. Returns whether anything may have moved or changed.
    bool step();
    // Advances by live time at the scene's time scale, dropping any backlog beyond five steps.
    // Returns the steps taken.
    int update(double seconds);
    void reset();
    // Nothing will change until the host does something.
    bool asleep() const;

    // Each is PATH=JSON in the file's own format. Throws InputError, and then changes nothing. It
    // does the least work that the keys call for: most are cheap enough for every frame.
    void set(std::span<const std::string> settings);
    // Carries on in another file, in the same way.
    void load(SceneFile file);

    // A checkpoint. It fits a show of the same sheets, whatever its camera, light, air or script.
    Bytes save();
    // Throws InputError for bytes that are damaged or do not fit, and then changes nothing.
    void restore(std::span<const std::byte> bytes);
    // The same without the wrapping. After a state of mere looks, a show is fit only to be drawn.
    ShowState state(Archive::Depth depth);
    void enter(const ShowState& state);

    // As the host has set it, without what keyframes and states make of it.
    const SceneFile& file() const;
    // As it is now.
    const Scene& scene() const;
    const Revisions& revisions() const;

    World& world();
    Pointers& pointers();
    // Since the last call.
    std::vector<Event> take_events();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter
