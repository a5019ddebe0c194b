#include "api/view/drags.hpp"

#include <algorithm>
#include <limits>

#include "play/show.hpp"

namespace tatter::api {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();
constexpr std::size_t most_waiting = 1024;  // for a host that never updates
// After a longer silence (ms) the pointer was at rest, not creeping toward its next event.
constexpr double longest_gap = 50;

}  // namespace

Gesture Drags::send(int id, Phase phase, const Ray& ray, double time) {
    if (const auto found = drags_.find(id); found != drags_.end()) {
        Drag& drag = found->second;
        const bool ended = drag.gesture == Gesture::none;
        if (phase != Phase::down && drag.waiting.size() < most_waiting) {
            drag.waiting.push_back({phase, ray, time});
            if (phase != Phase::move) drag.gesture = Gesture::none;
            return drag.gesture;
        }
        deliver(id, drag, forever);
        if (ended || phase != Phase::move) drags_.erase(found);
    }
    const Gesture gesture = show_.pointers().send(id, phase, ray);
    if (phase == Phase::down && gesture != Gesture::none)
        drags_[id] = {gesture, {phase, ray, time}, {}};
    return gesture;
}

void Drags::deliver(int id, Drag& drag, double time) {
    bool moved = false;
    while (!drag.waiting.empty() && drag.waiting.front().time <= time) {
        drag.last = drag.waiting.front();
        drag.waiting.pop_front();
        moved = drag.last.phase == Phase::move;
        if (!moved) show_.pointers().send(id, drag.last.phase, drag.last.ray);
    }
    if (!drag.waiting.empty() && drag.last.phase <= Phase::down) {
        const Sample& next = drag.waiting.front();
        const double from = std::max(drag.last.time, next.time - longest_gap);
        if (next.phase != Phase::leave && from < time) {
            const double share = (time - from) / (next.time - from);
            Ray& ray = drag.last.ray;
            ray.origin += (next.ray.origin - ray.origin) * share;
            ray.direction += (next.ray.direction - ray.direction) * share;
            drag.last.time = time;
            moved = true;
        }
    }
    if (moved) show_.pointers().send(id, Phase::move, drag.last.ray);
}

void Drags::deliver(double time) {
    for (auto& [id, drag] : drags_) deliver(id, drag, time);
    std::erase_if(drags_, [](const auto& entry) {
        return entry.second.gesture == Gesture::none && entry.second.waiting.empty();
    });
}

void Drags::deliver_all() {
    deliver(forever);
}

bool Drags::waiting() const {
    return std::ranges::any_of(drags_,
                               [](const auto& entry) { return !entry.second.waiting.empty(); });
}

}  // namespace tatter::api
