#include "render/layer.hpp"

#include <string_view>

namespace tatter::embedded {
extern const std::string_view viewer_wgsl;
extern const std::string_view shadows_wgsl;
extern const std::string_view rig_wgsl;
extern const std::string_view penumbra_wgsl;
extern const std::string_view surfels_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {

const Faces& faces_of(const Artwork& artwork, std::size_t sheet) {
    static const Faces bare;
    return sheet < artwork.sheets.size() ? artwork.sheets[sheet] : bare;
}

std::string frame_wgsl() {
    return std::string(embedded::viewer_wgsl)
        .append(embedded::shadows_wgsl)
        .append(embedded::rig_wgsl)
        .append(embedded::penumbra_wgsl)
        .append(embedded::surfels_wgsl);
}

}  // namespace tatter::render
