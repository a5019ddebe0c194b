#include "progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace tatter::cli {
namespace {

// One short of the width, since a line that wraps cannot be redrawn.
int usable_columns() {
    winsize window{};
    const bool known = ioctl(fileno(stderr), TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return (known ? window.ws_col : 80) - 1;
}

std::string time_left(double elapsed, double share) {
    if (elapsed < 1 || share <= 0 || share >= 1) {
        return "";
    }
    const long seconds = std::lround(std::ceil(elapsed * (1 - share) / share));
    const std::string left =
        seconds < 120 ? std::to_string(seconds) + " s" : std::to_string(seconds / 60) + " min";
    return ", about " + left + " left";
}

}  // namespace

bool can_redraw() {
    const char* const kind = std::getenv("TERM");
    return isatty(fileno(stderr)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

Progress::Progress(bool quiet) : quiet_(quiet), terminal_(can_redraw()) {}

void Progress::show(const std::string& task, double share) {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    share = std::clamp(share, 0.0, 1.0);
    if (task != task_ || share < last_share_) {
        task_ = task;
        task_start_ = last_shown_ = now;
        last_share_ = 0;
    }
    const bool due = terminal_ ? !bar_drawn_ || now - last_shown_ >= 100ms
                               : now - last_shown_ >= 5s && share - last_share_ >= 0.1;
    if (quiet_ || !due) {
        return;
    }
    last_shown_ = now;
    last_share_ = share;
    const double elapsed = std::chrono::duration<double>(now - task_start_).count();
    const std::string status =
        std::to_string(static_cast<int>(100 * share)) + "%" + time_left(elapsed, share);
    if (!terminal_) {
        say(task + " " + status);
        return;
    }
    std::string bar(30, '-');
    std::fill_n(bar.begin(), std::lround(share * static_cast<double>(bar.size())), '#');
    const std::string line = task + " [" + bar + "] " + status;
    std::fprintf(stderr, "\r%.*s\x1b[K", usable_columns(), line.c_str());
    bar_drawn_ = true;
}

void Progress::say(const std::string& line) {
    if (!quiet_) {
        clear();
        std::fprintf(stderr, "%s\n", line.c_str());
    }
}

void Progress::warn(const std::string& line) {
    clear();
    std::fprintf(stderr, "tatter: warning: %s\n", line.c_str());
}

void Progress::clear() {
    if (bar_drawn_) {
        std::fputs("\r\x1b[K", stderr);
        bar_drawn_ = false;
    }
}

}  // namespace tatter::cli
