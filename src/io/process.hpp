// Another program, fed through its standard input.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/descriptor.hpp"

namespace tatter {

class Process {
public:
    struct Ending {
        int status = 0;  // its exit status, if it exited
        int signal = 0;  // what killed it, or 0
        std::string errors;

        bool succeeded() const { return status == 0 && signal == 0; }
    };

    // Starts `arguments[0]`, looking on PATH unless it has a slash, with `output` as its standard
    // output. No shell is involved. Throws std::system_error if it cannot start.
    Process(std::vector<std::string> arguments, const Descriptor& output);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    // Kills it if it has not been waited for.
    ~Process();

    // For a program about to die. It blocks all threads that would start or wait for another.
    static void kill_all();

    // False if it no longer reads.
    bool feed(std::span<const std::uint8_t> bytes);
    void send_signal(int signal) const;
    // Ends its input and waits for it, once.
    Ending wait();

private:
    int reap();

    Descriptor errors_;
    Descriptor input_;
    pid_t id_ = 0;
};

}  // namespace tatter
