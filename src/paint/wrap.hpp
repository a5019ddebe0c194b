// Breaking text into lines.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "paint/toolkit.hpp"

namespace tatter::paint {

// The first `most` lines, each as full as `width` allows. A word wider than that is broken between
// characters. Blank lines count, except those at the end.
std::vector<Line> wrap(Toolkit& toolkit, std::string_view text, const TextStyle& style,
                       double width, std::size_t most);

}  // namespace tatter::paint
