#include "render/layer.hpp"

#include <string_view>

namespace tatter::embedded {
extern const std::string_view viewer_wgsl;
extern const std::string_view shadows_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {

std::string frame_wgsl() {
    return std::string(embedded::viewer_wgsl).append(embedded::shadows_wgsl);
}

}  // namespace tatter::render
