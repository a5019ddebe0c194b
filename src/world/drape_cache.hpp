// Settled drapes on disk. docs/architecture.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "math/vec.hpp"

namespace tatter {

struct Drape {
    std::vector<Vec3f> positions;
    bool at_rest = false;
};

std::filesystem::path drape_path(const std::filesystem::path& folder, std::uint64_t mechanics);

// Nothing, if the file is missing, damaged, or made for other mechanics or by another version.
std::optional<Drape> load_drape(const std::filesystem::path& file, std::uint64_t mechanics,
                                int nodes);

// The file appears whole or not at all. A cache that cannot be written is no error.
void save_drape(const std::filesystem::path& file, std::uint64_t mechanics, const Drape& drape);

}  // namespace tatter
