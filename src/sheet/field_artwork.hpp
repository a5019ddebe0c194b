// The pictures of a field, painted at a size that keeps all of them within one budget.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sheet/artwork.hpp"

namespace tatter {

struct FieldArtwork {
    static constexpr std::int64_t most_pixels = 36'000'000;

    std::vector<Bitmap> pictures;  // each as in Faces, and none twice
    // For each of FieldSpec::sheets, the pictures on its front and its back; -1 is bare.
    std::vector<std::array<int, 2>> faces;
};

}  // namespace tatter
