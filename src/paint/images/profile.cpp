#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "paint/images/decoded.hpp"
#include "scene/color.hpp"

namespace tatter::images {
namespace {

using Profile = std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)>;
using Transform = std::unique_ptr<void, void (*)(cmsHTRANSFORM)>;
using Levels = std::array<std::uint8_t, 256>;

// Null unless the profile is sound and describes the channels of `from`.
Transform transform_to_srgb(const std::string& icc, cmsUInt32Number from, cmsUInt32Number to) {
    const Profile source(icc.empty() ? nullptr : cmsOpenProfileFromMem(icc.data(), icc.size()),
                         cmsCloseProfile);
    if (!source) {
        return {nullptr, cmsDeleteTransform};
    }
    const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    // The optimised tables of a grey transform are too coarse near black.
    const cmsUInt32Number flags = from == TYPE_GRAY_8 ? cmsFLAGS_NOOPTIMIZE : 0;
    return {cmsCreateTransform(source.get(), from, srgb.get(), to, INTENT_PERCEPTUAL, flags),
            cmsDeleteTransform};
}

// The fourth byte of each pixel is left as it is.
bool apply_profile(Decoded& image, cmsUInt32Number format) {
    const Transform transform = transform_to_srgb(image.profile, format, TYPE_RGBA_8);
    if (transform) {
        std::vector<std::uint8_t>& pixels = image.bitmap.pixels;
        cmsDoTransform(transform.get(), pixels.data(), pixels.data(), pixels.size() / 4);
    }
    return transform != nullptr;
}

void apply_levels(Bitmap& bitmap, const Levels& levels) {
    for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
        bitmap.pixels[i] = i % 4 == 3 ? bitmap.pixels[i] : levels[bitmap.pixels[i]];
    }
}

bool apply_grey_profile(Decoded& image) {
    const Transform transform = transform_to_srgb(image.profile, TYPE_GRAY_8, TYPE_RGB_8);
    if (!transform) {
        return false;
    }
    Levels levels{};
    std::iota(levels.begin(), levels.end(), 0);
    for (std::uint8_t& level : levels) {
        std::array<std::uint8_t, 3> rgb{};
        cmsDoTransform(transform.get(), &level, rgb.data(), 1);
        level = rgb[1];
    }
    apply_levels(image.bitmap, levels);
    return true;
}

void apply_gamma(Decoded& image) {
    // Programs write 1 / 2.2 when they mean sRGB.
    if (image.gamma <= 0 || std::abs((image.gamma * 2.2) - 1) < 0.05) {
        return;
    }
    Levels levels{};
    for (int level = 0; level < 256; ++level) {
        const auto linear = static_cast<float>(std::pow(level / 255.0, 1 / image.gamma));
        levels[level] = std::lround(255 * linear_to_srgb(linear));
    }
    apply_levels(image.bitmap, levels);
}

// Without a profile each ink is taken as a perfect filter.
void convert_inks(Decoded& image) {
    const bool converted = apply_profile(image, TYPE_CMYK_8_REV);
    std::vector<std::uint8_t>& pixels = image.bitmap.pixels;
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        for (std::size_t c = 0; c < 3 && !converted; ++c) {
            pixels[i + c] = ((pixels[i + c] * pixels[i + 3]) + 127) / 255;
        }
        pixels[i + 3] = 255;
    }
}

}  // namespace

void convert_to_srgb(Decoded& image) {
    if (image.cmyk) {
        convert_inks(image);
    } else if (!apply_profile(image, TYPE_RGBA_8) && !apply_grey_profile(image)) {
        apply_gamma(image);
    }
}

}  // namespace tatter::images
