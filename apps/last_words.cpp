#include "last_words.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "io/output_file.hpp"
#include "io/process.hpp"
#include "progress.hpp"
#include "window/view.hpp"

namespace tatter::cli {
namespace {

// wgpu-native panics when a device is lost in a submit or a wait: Rust prints a page to descriptor
// 2 and aborts, and no callback comes first. So that descriptor is held in this file, while
// `stderr` goes on to where it led.
int held_errors = -1;

// The last of it, without allocating.
std::string_view held_text() {
    static std::array<char, 1 << 16> text;
    const off_t start = std::max<off_t>(lseek(held_errors, 0, SEEK_END) - std::ssize(text), 0);
    const ssize_t length = pread(held_errors, text.data(), text.size(), start);
    return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

void pass_on_held_text() {
    const std::string_view text = held_text();
    std::fwrite(text.data(), 1, text.size(), stderr);
}

// The message is on the lines after "panicked at FILE:", and before any note or backtrace.
std::string cause_of(std::string_view panic) {
    panic.remove_prefix(std::min(panic.find('\n'), panic.size()));
    for (const char* const end : {"\nnote:", "\nstack backtrace:", "\nthread '"})
        panic = panic.substr(0, panic.find(end));
    if (panic.find("device is lost") != std::string_view::npos)
        return "the graphics device was lost";
    return "the graphics device failed: " + std::string(panic);
}

// A panic calls abort itself, outside malloc and stdio, so it is safe to use them after one.
void after_crash(int signal) {
    alarm(10);  // the thread that crashed may hold a lock that is needed here
    const std::string_view text = held_text();
    if (const std::size_t panic = text.find("panicked at");
        signal == SIGABRT && panic != std::string_view::npos) {
        const std::string saved = window::rescue_recording();
        abandon_work();
        say_last(cause_of(text.substr(panic)) + (saved.empty() ? "" : "; wrote " + saved));
        _exit(1);
    }
    abandon_work();
    pass_on_held_text();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void say_last(std::string_view message) {
    std::string line = "tatter: ";
    bool broken = false;  // a run of control characters and the spaces after it make one space
    for (const char c : message) {
        if (static_cast<unsigned char>(c) < ' ' || (broken && c == ' ')) {
            broken = true;
            continue;
        }
        if (std::exchange(broken, false) && !line.ends_with(' ')) line += ' ';
        line += c;
    }
    std::fprintf(stderr, "%s%s\n", can_redraw() ? "\r\x1b[K" : "", line.c_str());
}

bool abandon_work() {
    const bool any = OutputFile::abandon_all();
    Process::kill_all();
    return any;
}

void watch_graphics_driver() {
    if (held_errors >= 0) return;
    held_errors = memfd_create("errors", MFD_CLOEXEC);
    std::FILE* const shown = fdopen(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (held_errors >= 0 && shown != nullptr) {
        std::setvbuf(shown, nullptr, _IONBF, 0);
        stderr = shown;
        dup2(held_errors, STDERR_FILENO);
        std::atexit(pass_on_held_text);
    }
    for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGILL}) std::signal(signal, after_crash);
}

}  // namespace tatter::cli
