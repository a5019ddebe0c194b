#include "io/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <set>
#include <system_error>

namespace tatter {
namespace {

struct Running {
    std::mutex mutex;
    std::set<pid_t> ids;
};

// Never destroyed, since a signal may arrive while the program exits.
Running& running() {
    static auto* const all = new Running;
    return *all;
}

// Returns 0 or an error number. The child gets a process group of its own, so that Ctrl-C reaches
// only this program, and signals as if this program had not touched them.
int spawn(pid_t& id, std::vector<std::string>& arguments, const std::array<int, 3>& streams) {
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        words.push_back(argument.data());
    }
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    const int error = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace

// Its errors go to a file in memory, which a full disk does not silence and which cannot stall it
// as a pipe can. Its input is a socket, which unlike a pipe can be written without the risk of
// SIGPIPE.
Process::Process(std::vector<std::string> arguments, const Descriptor& output)
    : errors_(memfd_create("errors", MFD_CLOEXEC)) {
    std::array<int, 2> ends{};
    if (!errors_.is_open() ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    input_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    const std::scoped_lock lock(running().mutex);
    const int error = spawn(id_, arguments, {far_end.number(), output.number(), errors_.number()});
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
    running().ids.insert(id_);
}

void Process::kill_all() {
    running().mutex.lock();
    for (const pid_t id : running().ids) kill(id, SIGKILL);
}

Process::~Process() {
    send_signal(SIGKILL);
    reap();
}

bool Process::feed(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(sent);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void Process::send_signal(int signal) const {
    if (id_ != 0) {
        kill(id_, signal);
    }
}

int Process::reap() {
    if (id_ == 0) return 0;
    // Its number is given up only once it is off the list, so that no other process can be hit.
    siginfo_t ended = {};
    while (waitid(P_PID, id_, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
    const std::scoped_lock lock(running().mutex);
    running().ids.erase(id_);
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return status;
}

Process::Ending Process::wait() {
    input_.close();
    const int status = reap();
    std::string errors(std::size_t{64} << 10, '\0');
    const ssize_t length = pread(errors_.number(), errors.data(), errors.size(), 0);
    errors.resize(length > 0 ? length : 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            errors};
}

}  // namespace tatter
