// In a build that cannot draw.
#include "scene/input_error.hpp"
#include "window/view.hpp"

namespace tatter::window {

std::string view(const ViewOptions& /*options*/) {
    throw InputError("this build has no GPU code (-DTATTER_GPU=OFF), so it opens no window");
}

bool close_gently() {
    return false;
}

std::string rescue_recording() {
    return "";
}

}  // namespace tatter::window
