// Settled drapes as bytes, in memory and on disk. docs/architecture.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math/vec.hpp"

namespace tatter {

struct Drape {
    std::vector<Vec3f> positions;
    bool at_rest = false;
    std::uint64_t mechanics = 0;  // a hash of all that decides it
};

std::string encode_drape(const Drape& drape);
// Any number of them, one after another. Throws an InputError that gives the cause.
std::vector<Drape> decode_drapes(std::string_view bytes);

// Nothing, if the file is missing, damaged, or made for other mechanics or by another version.
std::optional<Drape> load_drape(const std::filesystem::path& folder, std::uint64_t mechanics);
// The file appears whole or not at all. A cache that cannot be written is no error.
void save_drape(const std::filesystem::path& folder, const Drape& drape);

}  // namespace tatter
