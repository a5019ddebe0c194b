// Pointers on an input clock. Events come in bursts, and steps in other bursts; a hand that leapt
// to the last event at each frame would jerk the sheet.
#pragma once

#include <deque>
#include <map>

#include "play/pointers.hpp"

namespace tatter::api {

class Drags {
public:
    // It must outlive this.
    explicit Drags(Show& show) : show_(show) {}

    // What follows a press waits for its time (ms). All else acts at once.
    Gesture send(int id, Phase phase, const Ray& ray, double time);
    // Passes on what had happened by this time, between the events if need be.
    void deliver(double time);
    void deliver_all();
    bool waiting() const;

private:
    struct Sample {
        Phase phase = Phase::move;
        Ray ray;
        double time = 0;
    };
    struct Drag {
        Gesture gesture = Gesture::none;  // as of the last event that came in
        Sample last;                      // that was passed on
        std::deque<Sample> waiting;
    };

    void deliver(int id, Drag& drag, double time);

    Show& show_;
    std::map<int, Drag> drags_;
};

}  // namespace tatter::api
