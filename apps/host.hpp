// What the program learns from the machine it runs on.
#pragma once

#include <filesystem>
#include <string>

namespace tatter::cli {

int core_count();
std::string processor_name();

// $TATTER_CACHE_DIR, else $XDG_CACHE_HOME/tatter, else ~/.cache/tatter, else empty.
std::filesystem::path cache_folder();

}  // namespace tatter::cli
