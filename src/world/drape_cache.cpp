#include "world/drape_cache.hpp"

#include <array>
#include <format>
#include <fstream>
#include <random>

#include "math/hash.hpp"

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

Header header_for(std::uint64_t mechanics, const Drape& drape) {
    return {.nodes = static_cast<std::uint32_t>(drape.positions.size()),
            .mechanics = mechanics,
            .at_rest = drape.at_rest ? 1U : 0U,
            .checksum = Hash().add(drape.positions).add(drape.at_rest).value()};
}

std::streamsize byte_count(const Drape& drape) {
    return static_cast<std::streamsize>(drape.positions.size() * sizeof(Vec3f));
}

}  // namespace

std::filesystem::path drape_path(const std::filesystem::path& folder, std::uint64_t mechanics) {
    return folder / std::format("{:016x}.drape", mechanics);
}

std::optional<Drape> load_drape(const std::filesystem::path& file, std::uint64_t mechanics,
                                int nodes) {
    std::ifstream in(file, std::ios::binary);
    Header header;
    in.read(reinterpret_cast<char*>(&header), sizeof(header));
    Drape drape = {std::vector<Vec3f>(nodes), header.at_rest != 0};
    in.read(reinterpret_cast<char*>(drape.positions.data()), byte_count(drape));
    if (!in || in.peek() != std::ifstream::traits_type::eof() ||
        header != header_for(mechanics, drape))
        return {};
    return drape;
}

void save_drape(const std::filesystem::path& file, std::uint64_t mechanics, const Drape& drape) {
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    std::filesystem::path partial = file;
    partial += std::format(".{:08x}.partial", std::random_device()());
    const Header header = header_for(mechanics, drape);
    std::ofstream out(partial, std::ios::binary);
    out.write(reinterpret_cast<const char*>(&header), sizeof(header));
    out.write(reinterpret_cast<const char*>(drape.positions.data()), byte_count(drape));
    out.close();
    if (out) std::filesystem::rename(partial, file, error);
    std::filesystem::remove(partial, error);
}

}  // namespace tatter
