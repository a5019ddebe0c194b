#include "paint/builtin/builtin.hpp"

#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::paint {

Bitmap builtin_picture(std::string_view source, Toolkit& toolkit) {
    if (source == "builtin:landscape") {
        return draw_landscape();
    }
    if (source == "builtin:stamp") {
        return draw_stamp(toolkit);
    }
    throw InputError("there is no picture \"" + excerpt(source) +
                     "\"; there are builtin:landscape and builtin:stamp");
}

}  // namespace tatter::paint
