// A show's state as bytes that can be trusted. docs/film.md gives the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "math/archive.hpp"

namespace tatter {

struct ShowState {
    Archive::Depth depth = Archive::Depth::whole;
    Bytes scene = {};  // its description, as JSON
    Bytes show = {};
    Bytes world = {};
};

// What has not changed since `before` takes next to no room. Unpacking needs the same `before`, and
// throws an Archive::Misfit for bytes that were not packed.
void keep_packed(Archive& archive, ShowState& state, const ShowState& before = {});

// A record is a kind, a version, a length, a checksum and a body.
struct RecordKind {
    std::string_view magic;  // eight letters
    const char* name;
};

constexpr RecordKind checkpoint_kind = {"TATSTATE", "checkpoint"};
constexpr std::size_t most_checkpoint_bytes = std::size_t{1} << 31;
constexpr std::size_t record_head = 28;  // bytes

Bytes seal(const RecordKind& kind, std::span<const std::byte> body);

// These throw InputError for a record of another kind or version, or one that is damaged. The
// first needs only the head, and returns the length of the whole record.
std::uint64_t record_length(const RecordKind& kind, std::span<const std::byte> record);
std::span<const std::byte> unseal(const RecordKind& kind, std::span<const std::byte> record);

}  // namespace tatter
