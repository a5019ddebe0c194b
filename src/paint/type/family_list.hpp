// CSS's lists of font families.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paint/type/embedded_fonts.hpp"

namespace tatter::paint {

struct Family {
    std::string name;            // in lower case
    std::optional<Genre> genre;  // for a generic family, which is never quoted
};

std::vector<Family> parse_families(std::string_view list);

}  // namespace tatter::paint
