// One face of a font file: what it covers, and its glyphs.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct FT_FaceRec_;  // NOLINT(readability-identifier-naming): FreeType's own
struct FT_LibraryRec_;
struct hb_face_t;
struct hb_font_t;

namespace tatter::paint {

class Face {
public:
    // HarfBuzz's positions are in these.
    static constexpr int units_per_em = 1 << 14;

    // The bytes must outlive the face.
    static std::unique_ptr<Face> in_memory(std::string_view bytes);
    // Null if it cannot be read, or has no plain outlines. The file is mapped, not read.
    static std::unique_ptr<Face> in_file(const std::string& path, unsigned index);

    // Takes over the reference.
    explicit Face(hb_face_t* face);

    const std::string& family() const { return family_; }  // in lower case
    bool covers(char32_t character) const;
    // How far it is from the upright face of normal width and this weight; 0 if it is that face.
    double distance_from(double weight) const;
    double cap_height(double weight);  // em

    hb_font_t* shaper(double weight);

    // Gives the coverage of runs of pixels, within a canvas of `width` and `height`.
    using Spans = std::function<void(int x, int y, int length, std::uint8_t coverage)>;
    struct Placement {
        double size;
        double weight;
        double x;
        double baseline;
        int width;
        int height;
    };
    void rasterise(unsigned glyph, const Placement& at, const Spans& spans);

private:
    void open_outlines();

    std::unique_ptr<hb_face_t, void (*)(hb_face_t*)> face_;
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font_;
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    FT_FaceRec_* outlines_ = nullptr;  // the library owns it
    std::string family_;
    double lightest_ = 400;
    double boldest_ = 400;
    double oddness_ = 0;  // slant and width, on the scale of weights
    double shaper_weight_ = 0;
    double outline_weight_ = 0;
};

}  // namespace tatter::paint
