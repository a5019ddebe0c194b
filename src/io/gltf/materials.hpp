// Baked maps as glTF materials.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "io/gltf/container.hpp"
#include "maps/maps.hpp"

namespace tatter::gltf {

// For the front and the back; -1 for a part that has no back.
using MaterialPair = std::array<int, 2>;

class Materials {
public:
    explicit Materials(Container& file) : file_(file) {}

    MaterialPair add(const std::string& name, const maps::Sheet& sheet, bool woven);
    // Matte, in linear light, and seen from both sides.
    MaterialPair add_plain(const char* name, const Vec3f& color);

private:
    // The same picture is stored once.
    int texture(const Bitmap& bitmap, bool repeats);

    Container& file_;
    std::vector<std::uint64_t> hashes_;  // by texture
};

}  // namespace tatter::gltf
