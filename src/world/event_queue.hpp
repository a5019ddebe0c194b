// Events that wait for the host to take them.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "world/event.hpp"

namespace tatter {

// A host that never looks must not make it grow for ever, so the oldest give way.
class EventQueue {
public:
    static constexpr std::size_t capacity = 1024;

    EventQueue() { events_.reserve(capacity); }

    void push(Event event) {
        if (events_.size() == capacity) events_.erase(events_.begin());
        events_.push_back(std::move(event));
    }

    // Empties an actor's own list into it.
    void push_all(std::vector<Event>& events, int sheet, double time) {
        for (Event& event : events) {
            event.sheet = sheet;
            event.time = time;
            push(std::move(event));
        }
        events.clear();
    }

    // Oldest first.
    std::vector<Event> take() {
        std::vector<Event> taken = events_;
        events_.clear();
        return taken;
    }

private:
    std::vector<Event> events_;
};

}  // namespace tatter
