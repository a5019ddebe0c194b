// soak [-v] SEEDS...: random abuse through the C API. SEEDS is a number or a range such as 1-1000,
// and -v prints each deed. docs/faults.md says what is done and what is checked.
#include <malloc.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <exception>
#include <string_view>
#include <vector>

#include "abuse.hpp"
#include "support/counted_memory.hpp"

namespace tatter::test {
namespace {

// In processor seconds for a run, about a hundred times the usual. Beyond it a run has hung.
constexpr int most_seconds = 30;
constexpr int most_gpu_seconds = 600;
// A run that waits for ever uses no processor, and is given this many times as long on the clock.
constexpr int most_waiting = 40;

// By Crossing.
constexpr std::array crossing_names = {"none", "forced by a pin or a collider", "left by a step",
                                       "left by a resize", "in a strip"};

// Shared with the process that does the runs, so that it outlives a crash.
struct Notes {
    std::size_t done = 0;
    std::array<char, 100> deed = {};
    int faults = 0;
    RunTally sum;
    int four_hands = 0;
    std::array<int, crossing_names.size()> crossings = {};
    double seconds = 0;
    std::pair<double, int> slowest;

    void add(const RunTally& run) {
        sum.steps += run.steps;
        sum.recoveries += run.recoveries;
        sum.tears += run.tears;
        sum.resizes_in_mid_tear += run.resizes_in_mid_tear;
        sum.refusals += run.refusals;
        four_hands += run.most_hands >= 4 ? 1 : 0;
        ++crossings.at(static_cast<int>(run.crossing));
    }

    void fail(int seed, const std::string& fault) {
        ++faults;
        std::printf("seed %d: %s\n", seed, fault.c_str());
        std::fflush(stdout);
    }

    void print() const {
        std::printf("%zu runs, %d with a fault, in %.0f processor seconds; seed %d took %.1f.\n",
                    done, faults, seconds, slowest.second, slowest.first);
        std::printf(
            "%ld steps, %d recoveries, %d tears, %d resizes in mid-tear, %d changes refused, %d "
            "runs with four hands.\n",
            static_cast<long>(sum.steps), sum.recoveries, sum.tears, sum.resizes_in_mid_tear,
            sum.refusals, four_hands);
        for (std::size_t kind = 1; kind < crossings.size(); ++kind)
            std::printf("%d with a crossing %s\n", crossings[kind], crossing_names[kind]);
    }
};

void run_seed(int seed, bool verbose, Notes& notes) {
    const bool on_gpu = backend_for(seed) == SoakBackend::gpu;
    const int seconds = on_gpu ? most_gpu_seconds : most_seconds;
    const itimerval limit = {{}, {seconds, 0}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    alarm(most_waiting * seconds);
    RunTally tally;
    const auto left_behind = [&] {
        const long before = bytes_held();
        tally = abuse(seed, [&](const std::string& deed) {
            std::snprintf(notes.deed.data(), notes.deed.size(), "%s", deed.c_str());
            if (verbose) std::fprintf(stderr, "%s\n", deed.c_str());
        });
        return bytes_held() - before;
    };
    const std::clock_t began = std::clock();
    try {
        // Tables that are made on first use are not made again. A graphics driver keeps far more.
        if (left_behind() > 0 && !on_gpu && left_behind() > 0) {
            notes.fail(seed, "memory is left behind when the context is gone");
        } else if (tally.crossing > Crossing::forced) {
            notes.fail(seed, std::string("a crossing ") +
                                 crossing_names.at(static_cast<int>(tally.crossing)));
        }
        notes.add(tally);
    } catch (const std::exception& error) {
        notes.fail(seed, std::string(error.what()) + ", at: " + notes.deed.data());
    }
    const double took = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    notes.seconds += took;
    notes.slowest = std::max(notes.slowest, {took, seed});
}

// Another process does the runs, and after a crash or a hang a new one does the rest.
int soak(const std::vector<int>& seeds, bool verbose) {
    void* const shared =
        mmap(nullptr, sizeof(Notes), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) return 1;
    Notes& notes = *new (shared) Notes;
    // Otherwise much of the time goes in fetching the same pages from the system again.
    mallopt(M_MMAP_THRESHOLD, 1 << 25);
    mallopt(M_TRIM_THRESHOLD, 1 << 28);
    while (notes.done < seeds.size()) {
        const pid_t child = fork();
        if (child == 0) {
            for (; notes.done < seeds.size(); ++notes.done)
                run_seed(seeds[notes.done], verbose, notes);
            _exit(0);
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child) return 1;
        if (notes.done == seeds.size()) break;
        const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        const std::string how = signal == SIGPROF || signal == SIGALRM ? "it hung"
                                : signal != 0                          ? strsignal(signal)
                                                                       : "it exited";
        notes.fail(seeds[notes.done++], how + ", at: " + notes.deed.data());
    }
    notes.print();
    return notes.faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace tatter::test

int main(int count, char** words) {
    std::vector<int> seeds;
    bool verbose = false;
    for (const char* const word : std::vector(words + 1, words + count)) {
        if (std::string_view(word) == "-v") {
            verbose = true;
            continue;
        }
        char* end = nullptr;
        const long first = std::strtol(word, &end, 10);
        const long last = *end == '-' ? std::strtol(end + 1, &end, 10) : first;
        if (*end != 0 || first < 1 || last < first || last > 10'000'000) {
            seeds.clear();
            break;
        }
        for (long seed = first; seed <= last; ++seed) seeds.push_back(static_cast<int>(seed));
    }
    if (!seeds.empty()) return tatter::test::soak(seeds, verbose);
    std::fputs("Usage: soak [-v] SEEDS..., such as 17 or 1-1000\n", stderr);
    return 2;
}
