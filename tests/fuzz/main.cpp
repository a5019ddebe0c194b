// Feeds damaged files to the readers. docs/limits.md says how to run it.
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>

#include "fuzz/fuzz.hpp"

// NOLINTBEGIN(readability-identifier-naming): the sanitizers look for these names
extern "C" __attribute__((visibility("default"))) const char* __asan_default_options() {
    return "max_allocation_size_mb=512:malloc_context_size=0:handle_abort=1:detect_leaks=0";
}
extern "C" __attribute__((visibility("default"))) const char* __ubsan_default_options() {
    return "print_stacktrace=1";
}
// NOLINTEND(readability-identifier-naming)

namespace tatter::fuzz {
namespace {

namespace fs = std::filesystem;

struct Kind {
    std::string_view name;
    Case (*prepare)(const fs::path&);
    long cases;  // in a round
};

constexpr auto kinds = std::to_array<Kind>({{"scene", scene_cases, 600},
                                            {"draft", draft_cases, 100},
                                            {"checkpoint", checkpoint_cases, 300},
                                            {"clip-cache", clip_cache_cases, 100},
                                            {"drape", drape_cases, 40}});

// Shared with the process that runs the cases, which a fault ends.
struct Progress {
    long next = 0;
    long accepted = 0;
};

void empty(const fs::path& folder) {
    fs::remove_all(folder);
    fs::create_directories(folder);
}

[[noreturn]] void run_cases(const Case& run, long end, const fs::path& folder, Progress& progress) {
    constexpr itimerval patience = {{}, {20, 0}};  // seconds of the processor; more is a hang
    try {
        for (; progress.next < end; ++progress.next) {
            empty(folder);
            setitimer(ITIMER_PROF, &patience, nullptr);
            Chance chance(progress.next);
            progress.accepted += run(chance, folder) ? 1 : 0;
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "threw: %s\n", error.what());
        std::_Exit(1);
    }
    std::_Exit(0);
}

bool passes(const Kind& kind, long first, long count, const fs::path& folder) {
    const std::string name(kind.name);
    const fs::path scratch = folder / std::to_string(getpid());
    empty(scratch);
    const Case run = kind.prepare(scratch);
    void* const shared =
        mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Progress& progress = *new (shared) Progress{first};
    int faults = 0;
    while (progress.next < first + count) {
        const pid_t child = fork();
        if (child == 0) run_cases(run, first + count, scratch, progress);
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) return false;
        if (status == 0) break;
        const fs::path kept = folder / (name + "-" + std::to_string(progress.next));
        fs::remove_all(kept);
        fs::rename(scratch, kept);
        std::fprintf(
            stderr, "FAULT in %s %ld%s; its file is in %s\n", name.c_str(), progress.next++,
            WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF ? ", a hang" : "", kept.c_str());
        ++faults;
    }
    fs::remove_all(scratch);
    std::fprintf(stderr, "%s: %ld cases, %ld accepted, %d faults\n", name.c_str(), count,
                 progress.accepted, faults);
    // If all of many were refused, they never got past the outermost check.
    return faults == 0 && (count < kind.cases || progress.accepted > 0);
}

}  // namespace
}  // namespace tatter::fuzz

int main(int count, char** words) {
    using namespace tatter::fuzz;
    const auto number = [&](int index, long usual) {
        return index < count ? std::strtol(words[index], nullptr, 10) : usual;
    };
    for (const Kind& kind : kinds) {
        if (count > 1 && words[1] == kind.name)
            return passes(kind, number(2, 0), number(3, 1), TATTER_FUZZ_DIR) ? 0 : 1;
    }
    const long rounds = number(1, 1);
    if (rounds < 1) {
        std::fputs("Usage: ./dev fuzz [ROUNDS [FIRST_ROUND]], or ./dev fuzz KIND CASE [COUNT]\n",
                   stderr);
        return 2;
    }
    bool passed = true;
    for (const Kind& kind : kinds)
        passed &= passes(kind, number(2, 0) * kind.cases, rounds * kind.cases, TATTER_FUZZ_DIR);
    return passed ? 0 : 1;
}
