// A show, and a pointer that looks at it from the front.
#pragma once

#include <nlohmann/json.hpp>

#include "play/pointers.hpp"
#include "play/show.hpp"
#include "support/messages.hpp"

namespace tatter::test {

inline Ray front(double x, double y) {
    return {{x, y, 1}, {0, 0, -1}};
}

inline SceneFile file_of(const std::string& text, const std::string& name = "a.tatter") {
    return parse_file(text, {.name = name});
}

inline std::string refusal(const std::string& text, const std::string& name = "a.tatter") {
    return message_of<InputError>([&] { file_of(text, name); });
}

struct Playing : Show {
    explicit Playing(SceneFile file) : Show(std::move(file), {.solver = {Backend::cpu, 1}}) {}
    explicit Playing(const std::string& text, const std::string& name = "a.tatter")
        : Playing(file_of(text, name)) {}

    Gesture move(double x, double y, int id = 0) {
        return pointers().send(id, Phase::move, front(x, y));
    }
    Gesture down(double x, double y, int id = 0) {
        return pointers().send(id, Phase::down, front(x, y));
    }
    Gesture up(double x, double y, int id = 0) {
        return pointers().send(id, Phase::up, front(x, y));
    }
    void leave(int id = 0) { pointers().send(id, Phase::leave, {}); }

    void run(double seconds) {
        for (auto left = std::lround(seconds / scene().timestep); left > 0; --left) step();
    }
    std::string state(SheetId sheet = {}) { return pointers().state(sheet); }
    std::uint64_t hash() { return world().report().state_hash; }

    // The names of the events of one kind since any were last asked for.
    std::vector<std::string> told(Event::Kind kind) {
        std::vector<std::string> names;
        for (const Event& event : take_events()) {
            if (event.kind == kind) names.push_back(event.name);
        }
        return names;
    }

    std::uint64_t replayed_hash() {
        Playing again(pointers().recording(), "recording.tatter");
        again.run(again.scene().seconds);
        return again.hash();
    }
};

}  // namespace tatter::test
