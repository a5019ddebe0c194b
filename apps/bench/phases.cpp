#include "bench/phases.hpp"

#include <array>
#include <atomic>
#include <cmath>
#include <cstring>

#include "host.hpp"
#include "solve/cpu/aligned_store.hpp"
#include "solve/cpu/thread_pool.hpp"

namespace tatter::cli {
namespace {

struct Phase {
    std::string_view name;
    std::string_view kernels;  // the first word of each, between spaces
};

constexpr auto phases = std::to_array<Phase>({
    {"contact",
     " BoundCells MergeBoxes PairBlocks PairChildren FindContacts FindBoxContacts SpreadContacts"
     " MultiplyContacts SpreadContactsBetweenPieces AskNudges ApplyNudges JoinZones FollowZones"
     " TouchObstacles LeaveObstacles HoldOnObstacles "},
    {"assemble", " EvaluateStars GatherStars EvaluateShell GatherShell SumDiagonal "},
    {"factor", " Factor "},
    {"precondition", " Precondition "},
    {"iterate", " Multiply Descend ApplyUpdate "},
    {"material",
     " Measure MeasureFriction AdvanceYarns SumYarns MarkCells CheckShell MeasureShell"
     " AdvanceShell "},
    {"device", " Closed Encode Wait "},
    {"other", ""},
});

std::size_t phase_of(const std::string& kernel) {
    const std::string word = " " + kernel.substr(0, kernel.find(' ')) + " ";
    std::size_t index = 0;
    while (index + 1 < phases.size() && phases[index].kernels.find(word) == std::string::npos)
        ++index;
    return index;
}

// The floats that a call must read or write for each node, counting each once. The levels that
// the multigrid solves have three times the sheet's nodes in all.
int floats_moved(std::string_view kernel) {
    constexpr auto counts = std::to_array<std::pair<std::string_view, int>>({
        {"Multiply", 54 + 6 + 6 + 3 + 3 + 3},
        {"Descend", 18 + 12},
        {"EvaluateStars", 25 + 110},
        {"GatherStars", 102 + 18 + 54 + 6},
        {"SumDiagonal", 54 + 6 + 12 + 9},
        {"Factor coarsen", (2 * 63) + (3 * 24)},
        {"Factor lines", 2 * 3 * 24},
        {"Precondition lines", 3 * (24 + 3 + 3)},
    });
    const auto* const found =
        std::ranges::find(counts, kernel, &std::pair<std::string_view, int>::first);
    return found == counts.end() ? 0 : found->second;
}

}  // namespace

Breakdown break_down(const solve::Profile& profile, std::size_t steps, double total_ms, int nodes) {
    const double each = 1.0 / static_cast<double>(steps);
    Breakdown result;
    for (const Phase& phase : phases) result.phases.push_back({std::string(phase.name)});
    double host_ms = total_ms * each;
    for (const solve::Profile::Entry& entry : profile.entries()) {
        const double ms = 1e3 * entry.seconds * each;
        const double calls = static_cast<double>(entry.calls) * each;
        const double bytes = 4.0 * floats_moved(entry.name) * nodes * calls;
        result.kernels.push_back({entry.name, ms, calls, ms > 0 ? 1e-6 * bytes / ms : 0});
        result.phases[phase_of(entry.name)].ms += ms;
        host_ms -= ms;
    }
    result.phases.push_back({"host", host_ms});
    std::ranges::sort(result.kernels, std::greater{}, &Breakdown::Kernel::ms);
    return result;
}

// The C library's memchr is as wide as the processor allows, and finds nothing in zeros.
double read_bandwidth(std::size_t bytes, int threads) {
    constexpr int tries = 9;
    solve::AlignedStore<char> store;
    const char* const buffer = store.add(bytes);
    const std::size_t share = bytes / threads;
    const std::size_t laps = 1 + (std::size_t{1} << 26) / share;
    solve::ThreadPool pool(threads);
    double least_ms = HUGE_VAL;
    for (int k = 0; k < tries; ++k) {
        least_ms = std::min(least_ms, wall_ms([&] {
                                pool.run(threads, [&](int task, int /*thread*/) {
                                    // Atomic, so that no lap is optimised away.
                                    std::atomic<const void*> first = buffer + (task * share);
                                    for (std::size_t lap = 0; lap < laps; ++lap) {
                                        if (std::memchr(first, 1, share) != nullptr) first = buffer;
                                    }
                                });
                            }));
    }
    return 1e-6 * static_cast<double>(share * threads * laps) / least_ms;
}

}  // namespace tatter::cli
