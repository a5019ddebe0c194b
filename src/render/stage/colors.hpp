// A stage's colours, as its shaders take them.
#pragma once

#include <string_view>

#include "scene/color.hpp"

namespace tatter::render::hall {

inline Vec3f linear(std::string_view text) {
    return to_linear(parse_color(text).value_or(Color{}));
}

}  // namespace tatter::render::hall
