// What a picture shows.
#pragma once

#include <cstdint>

namespace tatter {

// All but `final` are unlit diagnostics, with the same holes.
enum class View : std::uint8_t { final, normals, wear, presence, strain };

}  // namespace tatter
