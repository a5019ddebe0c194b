#include "paint/builtin/builtin.hpp"

#include <charconv>

#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::paint {

std::optional<int> print_number(std::string_view source) {
    constexpr std::string_view prefix = "builtin:print-";
    if (!source.starts_with(prefix)) {
        return std::nullopt;
    }
    int number = 0;
    const char* const end = source.data() + source.size();
    const auto [stop, error] = std::from_chars(source.data() + prefix.size(), end, number);
    return error == std::errc() && stop == end && number >= 0 ? std::optional(number)
                                                              : std::nullopt;
}

Bitmap builtin_picture(std::string_view source, Toolkit& toolkit) {
    if (source == "builtin:landscape") {
        return draw_landscape();
    }
    if (source == "builtin:stamp") {
        return draw_stamp(toolkit);
    }
    if (const std::optional<int> number = print_number(source)) {
        Canvas canvas(1600, 1200, {1, 1, 1});
        draw_print(canvas, *number);
        return std::move(canvas).finish();
    }
    throw InputError("there is no picture \"" + excerpt(source) +
                     "\"; there are builtin:landscape, builtin:stamp and builtin:print-N");
}

}  // namespace tatter::paint
