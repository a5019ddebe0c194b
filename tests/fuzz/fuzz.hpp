// What the fuzzer's kinds of file share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <random>
#include <string>

namespace tatter::fuzz {

// The same with every standard library, which its distributions are not.
class Chance {
public:
    explicit Chance(std::uint64_t seed) : bits_(seed) {}

    std::size_t below(std::size_t count) { return bits_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    double share() { return static_cast<double>(below(1 << 20)) / (1 << 20); }
    template <class List>
    const auto& among(const List& list) {
        return *std::next(std::begin(list), below(std::size(list)));
    }

private:
    std::mt19937_64 bits_;
};

// Makes a file in the folder, and reads it. Returns whether it was accepted. Anything that it
// throws is a fault.
using Case = std::function<bool(Chance&, const std::filesystem::path& folder)>;

// Each prepares its sound files, and may use the folder for that.
Case scene_cases(const std::filesystem::path& folder);
Case draft_cases(const std::filesystem::path& folder);
Case checkpoint_cases(const std::filesystem::path& folder);
Case clip_cache_cases(const std::filesystem::path& folder);
Case drape_cases(const std::filesystem::path& folder);

// Each makes one change (damage.cpp).
void damage_text(std::string& text, Chance& chance);
void damage_binary(std::string& bytes, Chance& chance);

std::string written(const std::filesystem::path& path, const std::string& bytes);

}  // namespace tatter::fuzz
