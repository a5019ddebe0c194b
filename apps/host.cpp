#include "host.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace tatter::cli {
namespace {

std::filesystem::path folder_in(const char* variable) {
    const char* const value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

}  // namespace

int core_count() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::string processor_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    utsname system{};
    return uname(&system) == 0 ? system.machine : "unknown";
}

std::filesystem::path cache_folder() {
    if (std::filesystem::path chosen = folder_in("TATTER_CACHE_DIR"); !chosen.empty()) {
        return chosen;
    }
    // The XDG specification says to ignore a relative path.
    if (const std::filesystem::path caches = folder_in("XDG_CACHE_HOME"); caches.is_absolute()) {
        return caches / "tatter";
    }
    const std::filesystem::path home = folder_in("HOME");
    return home.empty() ? home : home / ".cache" / "tatter";
}

}  // namespace tatter::cli
