// Times the parts of a run for a Profile.
#pragma once

#include <chrono>

#include "solve/profile.hpp"

namespace tatter::solve {

class Stopwatch {
public:
    explicit Stopwatch(Profile* profile) : profile_(profile) {}

    bool is_on() const {
#ifdef __EMSCRIPTEN__
        return false;  // which leaves the kernels' names out of the download
#else
        return profile_ != nullptr;
#endif
    }

    void start() {
        if (is_on()) last_ = Clock::now();
    }

    // Books the time since the start or the last lap.
    void lap(std::string_view name) {
        if (!is_on()) return;
        const Clock::time_point now = Clock::now();
        profile_->add(name, std::chrono::duration<double>(now - last_).count());
        last_ = now;
    }

private:
    using Clock = std::chrono::steady_clock;

    [[maybe_unused]] Profile* profile_;
    Clock::time_point last_;
};

}  // namespace tatter::solve
