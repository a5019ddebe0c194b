// What the program learns from the machine it runs on.
#pragma once

#include <chrono>
#include <ctime>
#include <filesystem>
#include <string>

namespace tatter::cli {

int core_count();
std::string processor_name();

// $TATTER_CACHE_DIR, else $XDG_CACHE_HOME/tatter, else ~/.cache/tatter, else empty.
std::filesystem::path cache_folder();

template <class Work>
double wall_ms(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

// The processor time that work takes. On a busy machine, the wall clock would charge slower work
// for more waits.
template <class Work>
double processor_ms(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace tatter::cli
