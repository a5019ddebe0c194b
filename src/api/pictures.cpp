#include "api/pictures.hpp"

#include "api/context.hpp"
#include "paint/artwork.hpp"
#include "paint/canvas.hpp"
#include "play/show.hpp"

namespace tatter::api {

std::uint64_t Pictures::painting() const {
    return show_.revisions().artwork + repaints_;
}

std::uint64_t Pictures::host_revision(int sheet) const {
    const auto found = host_revisions_.find(sheet);
    return found == host_revisions_.end() ? 0 : found->second;
}

const Artwork& Pictures::artwork() {
    if (painted_ == painting()) return artwork_;
    artwork_ = paint_artwork(show_.scene(), [&](const std::string& text) { tt_.warn(text); });
    for (const auto& [side, picture] : given_) print(side, picture);
    painted_ = painting();
    return artwork_;
}

void Pictures::set(int sheet, bool back, const std::uint8_t* pixels, int width, int height) {
    const Side side = {sheet, back};
    Bitmap& picture = given_[side];
    picture.pixels.assign(pixels, pixels + (std::size_t{4} * width * height));
    picture.width = width;
    picture.height = height;
    ++host_revisions_[sheet];
    if (painted_ == painting()) print(side, picture);
}

void Pictures::remove(int sheet, bool back) {
    if (given_.erase({sheet, back}) > 0) repaint();
}

// A face holds the finished colour, so the stock shows where the picture is clear.
void Pictures::print(const Side& side, const Bitmap& picture) {
    const auto [sheet, back] = side;
    if (std::cmp_greater_equal(sheet, artwork_.sheets.size())) return;
    const auto ground = paint::bare_pixel(paint::ground_of(show_.scene().sheets[sheet]));
    Bitmap& face = back ? artwork_.sheets[sheet].back : artwork_.sheets[sheet].front;
    face = picture;
    for (std::size_t at = 0; at < face.pixels.size(); at += 4) {
        std::uint8_t* const pixel = &face.pixels[at];
        const int alpha = pixel[3];
        if (alpha == 255) continue;
        for (int k = 0; k < 3; ++k) {
            pixel[k] = ((pixel[k] * alpha) + (ground[k] * (255 - alpha)) + 127) / 255;
        }
    }
}

}  // namespace tatter::api
