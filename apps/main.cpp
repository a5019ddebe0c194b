// How the program starts and ends: signals, standard output and exit statuses.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <string>
#include <system_error>
#include <thread>

#include "commands.hpp"
#include "last_words.hpp"
#include "scene/input_error.hpp"
#include "window/view.hpp"

namespace {

// A thread of its own waits for the signal, so that Ctrl-C acts at once even in a long step. This
// must run before any other thread starts, since they inherit the blocking.
void remove_outputs_when_interrupted() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
        struct sigaction inherited = {};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) {  // as under nohup
            sigaddset(&signals, signal);
        }
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals] {
        int signal = 0;
        sigwait(&signals, &signal);
        if (tatter::window::close_gently()) sigwait(&signals, &signal);
        const bool unfinished = tatter::cli::abandon_work();
        tatter::cli::say_last(
            (signal == SIGINT ? "interrupted" : "stopped: " + std::string(strsignal(signal))) +
            (unfinished ? "; no file was written" : ""));
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(signal);
    }).detach();
    // These become failed writes, which clean up as any error does.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // If a parent has left this ignored, how an encoder ended cannot be learnt.
    std::signal(SIGCHLD, SIG_DFL);
}

// Otherwise an output file could take the number of a closed stream, and with it the progress bar.
void fill_closed_streams() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

void print(const std::string& text) {
    const bool written =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    if (!written && errno != EPIPE) {  // a reader such as `head` may have seen enough
        throw std::system_error(errno, std::generic_category(), "cannot write standard output");
    }
}

int fail(const char* message, int status) {
    tatter::cli::say_last(message);
    return status;
}

}  // namespace

int main(int count, char** words) {
    try {
        fill_closed_streams();
        remove_outputs_when_interrupted();
        print(tatter::cli::execute(count, words));
        return 0;
    } catch (const tatter::InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}
