// What the program says on standard error while it works.
#pragma once

#include <chrono>
#include <string>

namespace tatter::cli {

// Whether standard error is a terminal on which a line can be drawn again.
bool can_redraw();

// On a terminal a bar that is redrawn in place; elsewhere a line every few seconds.
class Progress {
public:
    explicit Progress(bool quiet);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    // A new `task` restarts the estimate of the time left.
    void show(const std::string& task, double share);
    void say(const std::string& line);
    // Shown even when quiet.
    void warn(const std::string& line);

private:
    using Clock = std::chrono::steady_clock;

    void clear();

    bool quiet_;
    bool terminal_;
    bool bar_drawn_ = false;
    std::string task_;
    Clock::time_point task_start_;
    Clock::time_point last_shown_;
    double last_share_ = 0;
};

}  // namespace tatter::cli
