#include "paint/artwork.hpp"

#include <utility>

#include "paint/builtin/builtin.hpp"
#include "paint/field_artwork.hpp"
#include "paint/library_toolkit.hpp"
#include "paint/page.hpp"
#include "paint/resample.hpp"
#include "paint/wash.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace paint {
namespace {

constexpr double usual_long_edge = 2048;
constexpr double least_short_edge = 1024;
constexpr double longest_edge = 8192;  // what every WebGPU device can hold
constexpr int longest_backdrop_edge = 4096;

Color color_of(std::string_view text) {
    if (const std::optional<Color> color = parse_color(text)) {
        return *color;
    }
    throw InputError('"' + excerpt(text) + "\" is not a CSS colour");
}

std::array<int, 2> pixels_of(const SheetSpec& sheet) {
    const auto [width, height] = sheet.size;
    const double longer = max(width, height);
    const double long_edge =
        clamp(least_short_edge * longer / min(width, height), usual_long_edge, longest_edge);
    const auto pixels = [&](double side) {
        return max(1, static_cast<int>(std::lround(long_edge * side / longer)));
    };
    return {pixels(width), pixels(height)};
}

Color ink_of(const SheetSpec& sheet, std::string_view color) {
    const bool stocks_own = sheet.is_paper() && lower_case(color) == stock_ink;
    return color_of(stocks_own ? look_of(*sheet.material.stock).ink : color);
}

class Painter {
public:
    Painter(Toolkit& toolkit, const std::function<void(const std::string&)>& warn)
        : toolkit_(toolkit), warn_(warn) {}

    // Empty, after a warning about `key`, if it cannot be read. The last one is kept, since the
    // sheets of a scene often share a picture.
    const Bitmap& picture(const std::string& source, const std::string& key) {
        if (source != source_) {
            source_ = source;
            picture_ = {};
            try {
                if (!source.empty()) {
                    picture_ = source.starts_with(builtin_prefix)
                                   ? builtin_picture(source, toolkit_)
                                   : toolkit_.decode(source);
                }
            } catch (const InputError& error) {
                warn_(key + ": " + error.what());
            }
        }
        return picture_;
    }

    Bitmap face(const SheetSpec& sheet, const FaceContent& content, const std::string& key,
                std::array<int, 2> pixels) {
        const auto* image = std::get_if<ImageContent>(&content.subject);
        const std::optional<int> print = image != nullptr ? print_number(image->src) : std::nullopt;
        const bool has_picture = print || (image != nullptr && !picture(image->src, key).empty());
        const bool has_words =
            image == nullptr && !std::holds_alternative<BlankContent>(content.subject);
        if (!has_picture && !has_words && !content.wash) {
            return {};
        }
        Canvas canvas(pixels[0], pixels[1], ground_of(sheet));
        if (const std::optional<Wash>& wash = content.wash) {
            paint_wash(canvas, *wash, color_of(wash->color), color_of(wash->secondary));
        }
        if (print) {
            draw_print(canvas, *print);
        } else if (has_picture) {
            draw_picture(canvas, picture_, image->fit);
        }
        if (has_words && !write({canvas, toolkit_}, sheet, content.subject)) {
            warn_(key + ": the text does not all fit on the sheet, and the rest is cut");
        }
        for (const std::string& warning : toolkit_.take_warnings()) {
            warn_(key + ": " + warning);
        }
        return std::move(canvas).finish();
    }

private:
    static bool write(const Page& page, const SheetSpec& sheet, const Subject& subject) {
        if (const auto* text = std::get_if<TextContent>(&subject)) {
            return paint_text(page, *text, ink_of(sheet, text->color));
        }
        if (const auto* card = std::get_if<CardContent>(&subject)) {
            return paint_card(page, *card, ink_of(sheet, card->color));
        }
        return paint_receipt(page, std::get<ReceiptContent>(subject), ink_of(sheet, stock_ink));
    }

    Toolkit& toolkit_;
    const std::function<void(const std::string&)>& warn_;
    std::string source_;
    Bitmap picture_;
};

}  // namespace

Color ground_of(const SheetSpec& sheet) {
    return color_of(sheet.is_paper() ? look_of(*sheet.material.stock).color : "white");
}

}  // namespace paint

Artwork paint_artwork(const Scene& scene, paint::Toolkit& toolkit,
                      const std::function<void(const std::string&)>& warn) {
    paint::Painter painter(toolkit, warn);
    Artwork artwork;
    for (const SheetSpec& sheet : scene.sheets) {
        const std::string key = scene.sheets.size() == 1
                                    ? "content"
                                    : path_to(path_to("sheets", artwork.sheets.size()), "content");
        Faces& faces = artwork.sheets.emplace_back();
        faces.front = painter.face(sheet, sheet.content.front, key, paint::pixels_of(sheet));
        if (sheet.content.back) {
            faces.back = painter.face(sheet, *sheet.content.back, path_to(key, "back"),
                                      paint::pixels_of(sheet));
        }
    }
    if (scene.field) {
        artwork.field = std::make_shared<FieldArtwork>(
            paint::paint_field(*scene.field, std::bind_front(&paint::Painter::face, &painter)));
    }
    if (scene.staging && scene.staging->backdrop) {
        artwork.backdrop =
            paint::reduced(painter.picture(scene.staging->backdrop->image, "scene.backdrop"),
                           paint::longest_backdrop_edge);
    }
    return artwork;
}

Artwork paint_artwork(const Scene& scene, const std::function<void(const std::string&)>& warn) {
    return paint_artwork(scene, *paint::make_library_toolkit(scene.folder), warn);
}

}  // namespace tatter
