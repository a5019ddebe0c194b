// One text over many banners.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scene/content.hpp"
#include "scene/tuples.hpp"

namespace tatter {

// `count` runs of a UTF-8 text, in order and about equally long. If it has several lines and they
// are few enough, each is a run. With fewer words or lines than banners, it starts again.
std::vector<std::string> share_text(std::string_view text, int count);

enum class Lettering : std::uint8_t {
    automatic,  // `letters` for a short run in a script that allows it
    words,
    letters,  // one under another
};

// Sets a run in `style`, as large as surely fits a banner of this width and height.
TextContent banner_text(const std::string& run, TextContent style, Lettering lettering,
                        const Pair& size);

}  // namespace tatter
