#include "world/drape_cache.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstdio>

#include "math/hash.hpp"
#include "scene/files.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"

namespace tatter {
namespace {

struct Header {
    std::array<char, 8> magic = {'T', 'A', 'T', 'D', 'R', 'A', 'P', 'E'};
    std::uint32_t version = 1;
    std::uint32_t nodes = 0;
    std::uint64_t mechanics = 0;
    std::uint64_t at_rest = 0;
    std::uint64_t checksum = 0;

    bool operator==(const Header&) const = default;
};

Header header_for(const Drape& drape) {
    return {.nodes = static_cast<std::uint32_t>(drape.positions.size()),
            .mechanics = drape.mechanics,
            .at_rest = drape.at_rest ? 1U : 0U,
            .checksum = Hash().add(drape.positions).add(drape.at_rest).value()};
}

std::string hex(std::uint64_t value) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value);
    return digits.data();
}

std::filesystem::path drape_path(const std::filesystem::path& folder, std::uint64_t mechanics) {
    return folder / (hex(mechanics) + ".drape");
}

Drape take_drape(std::string_view& bytes) {
    Header header;
    if (bytes.size() < sizeof(header)) throw InputError("is cut short");
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&header), sizeof(header)));
    if (header.magic != Header().magic) throw InputError("is not a drape");
    if (header.version != Header().version) throw InputError("is a drape of another version");
    if (bytes.size() / sizeof(Vec3f) < header.nodes) throw InputError("is cut short");
    Drape drape = {std::vector<Vec3f>(header.nodes), header.at_rest != 0, header.mechanics};
    bytes.remove_prefix(
        bytes.copy(reinterpret_cast<char*>(drape.positions.data()), header.nodes * sizeof(Vec3f)));
    const auto is_finite = [](const Vec3f& position) { return std::isfinite(length(position)); };
    if (header != header_for(drape) || !std::ranges::all_of(drape.positions, is_finite))
        throw InputError("is damaged");
    return drape;
}

}  // namespace

std::string encode_drape(const Drape& drape) {
    const Header header = header_for(drape);
    return std::string(reinterpret_cast<const char*>(&header), sizeof(header))
        .append(reinterpret_cast<const char*>(drape.positions.data()),
                drape.positions.size() * sizeof(Vec3f));
}

std::vector<Drape> decode_drapes(std::string_view bytes) {
    std::vector<Drape> drapes;
    while (!bytes.empty()) drapes.push_back(take_drape(bytes));
    return drapes;
}

std::optional<Drape> load_drape(const std::filesystem::path& folder, std::uint64_t mechanics) {
    try {
        std::vector<Drape> drapes =
            decode_drapes(read_file(drape_path(folder, mechanics).string(), limits::file_bytes));
        if (drapes.size() != 1 || drapes[0].mechanics != mechanics) return {};
        return std::move(drapes[0]);
    } catch (const InputError&) {
        return {};
    }
}

#ifdef __EMSCRIPTEN__
void save_drape(const std::filesystem::path& /*folder*/, const Drape& /*drape*/) {}  // no disk
#else
void save_drape(const std::filesystem::path& folder, const Drape& drape) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    const std::filesystem::path file = drape_path(folder, drape.mechanics);
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::string partial = file.string() + "." + hex(now) + ".partial";
    const std::string bytes = encode_drape(drape);
    std::FILE* const out = std::fopen(partial.c_str(), "wbx");  // not if another writer has it
    if (out == nullptr) return;
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size();
    if (std::fclose(out) == 0 && written) std::filesystem::rename(partial, file, error);
    std::filesystem::remove(partial, error);
}
#endif

}  // namespace tatter
