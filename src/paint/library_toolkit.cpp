#include "paint/library_toolkit.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <set>
#include <utility>

#include "math/scalar.hpp"
#include "paint/images/read_image.hpp"
#include "paint/type/shaping.hpp"
#include "paint/type/unicode.hpp"
#include "scene/wording.hpp"

namespace tatter::paint {
namespace {

std::string code_point_list(const std::set<char32_t>& characters) {
    constexpr std::size_t most = 8;
    std::vector<std::string> names;
    for (const char32_t character : characters) {
        if (names.size() == most) {
            return joined(names) + " and " + std::to_string(characters.size() - most) + " more";
        }
        std::array<char, 16> name{};
        std::snprintf(name.data(), name.size(), "U+%04X", static_cast<unsigned>(character));
        names.emplace_back(name.data());
    }
    return joined(names);
}

class LibraryToolkit final : public Toolkit {
public:
    LibraryToolkit(std::string image_folder, std::string font_folder)
        : image_folder_(std::move(image_folder)), fonts_(std::move(font_folder)) {}

    std::vector<std::size_t> boundaries(std::string_view text, Boundary kind) override {
        return unicode::boundaries(text, kind);
    }
    Writing writing_of(std::string_view text) override { return unicode::writing_of(text); }
    std::string capitals(std::string_view text) override { return unicode::capitals(text); }

    double cap_height(const TextStyle& style) override {
        return style.size * fonts_.stack(style).faces.front()->cap_height(style.weight);
    }

    double measure(const Line& line, const TextStyle& style) override {
        return shape_line(fonts_, line, style).width;
    }

    Stencil draw(const Line& line, const TextStyle& style, double left, double baseline, int width,
                 int height) override {
        const ShapedLine shaped = shape_line(fonts_, line, style);
        if (shaped.glyphs.empty()) {
            return {};
        }
        missing_characters_.insert(shaped.missing.begin(), shaped.missing.end());
        if (!fonts_.stack(style).found) {
            missing_fonts_.insert(style.font);
        }
        Stencil stencil = blank_stencil(style, baseline, width, height);
        const int top = stencil.top;
        const int rows = static_cast<int>(stencil.coverage.size()) / width;
        // Coverage adds up, so glyphs that meet within a pixel leave no seam.
        const Face::Spans add = [&](int x, int y, int length, std::uint8_t coverage) {
            std::uint8_t* first = &stencil.coverage[(static_cast<std::size_t>(y) * width) + x];
            for (std::uint8_t* pixel = first; pixel < first + length; ++pixel) {
                *pixel = min(255, *pixel + coverage);
            }
        };
        for (const Glyph& glyph : shaped.glyphs) {
            glyph.face->rasterise(
                glyph.index,
                {style.size, style.weight, left + glyph.x, baseline - top - glyph.y, width, rows},
                add);
        }
        return stencil;
    }

    Bitmap decode(std::string_view source) override { return read_image(source, image_folder_); }

    std::vector<std::string> take_warnings() override {
        std::vector<std::string> warnings;
        for (const std::string& font : std::exchange(missing_fonts_, {})) {
            warnings.push_back("no font of the list '" + excerpt(font) +
                               "' is installed, so the text is in serif");
        }
        if (!missing_characters_.empty()) {
            warnings.push_back("no font has " +
                               code_point_list(std::exchange(missing_characters_, {})) +
                               ", so a box stands for each");
        }
        return warnings;
    }

private:
    std::string image_folder_;
    FontFinder fonts_;
    std::set<std::string> missing_fonts_;
    std::set<char32_t> missing_characters_;
};

}  // namespace

std::string built_font_folder() {
    namespace fs = std::filesystem;
    Dl_info module = {};
    dladdr(reinterpret_cast<const void*>(&built_font_folder), &module);
    // For a program, dladdr gives only the name that it was run by.
    for (const char* const file : {module.dli_fname, "/proc/self/exe"}) {
        std::error_code error;
        const fs::path prefix =
            fs::canonical(file == nullptr ? "" : file, error).parent_path().parent_path();
        const fs::path packaged = prefix / "share/tatter/fonts";
        if (!error && fs::is_directory(packaged, error)) return packaged;
    }
    return TATTER_FONT_FOLDER;
}

std::unique_ptr<Toolkit> make_library_toolkit(const std::string& image_folder,
                                              const std::string& font_folder) {
    return std::make_unique<LibraryToolkit>(image_folder, font_folder);
}

}  // namespace tatter::paint
