// The kinds of file that hold a scene.
#pragma once

#include <cstdint>

namespace tatter {

enum class Format : std::uint8_t { tatter, paper, wif, field, stage };

}  // namespace tatter
