#include "paint/type/face.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include <hb-ot.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "math/scalar.hpp"
#include "scene/wording.hpp"

namespace tatter::paint {
namespace {

using Blob = std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)>;

bool has_table(hb_face_t* face, const char* name) {
    const Blob table(hb_face_reference_table(face, hb_tag_from_string(name, -1)), hb_blob_destroy);
    return hb_blob_get_length(table.get()) > 0;
}

std::string family_of(hb_face_t* face) {
    std::array<char, 128> name{};
    for (const hb_ot_name_id_t id : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
        unsigned size = name.size();
        if (hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, name.data()) > 0) {
            break;
        }
    }
    return lower_case(name.data());
}

FT_Pos sixty_fourths(double pixels) {
    return std::lround(64 * pixels);
}

}  // namespace

std::unique_ptr<Face> Face::in_memory(std::string_view bytes) {
    const Blob blob(
        hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
        hb_blob_destroy);
    return std::make_unique<Face>(hb_face_create(blob.get(), 0));
}

std::unique_ptr<Face> Face::in_file(const std::string& path, unsigned index) {
    const Blob blob(hb_blob_create_from_file(path.c_str()), hb_blob_destroy);
    auto face = std::make_unique<Face>(hb_face_create(blob.get(), index));
    const auto has = [&](const char* table) { return has_table(face->face_.get(), table); };
    // The outlines of a colour font are mostly empty.
    const bool plain =
        (has("glyf") || has("CFF ") || has("CFF2")) && !has("COLR") && !has("sbix") && !has("CBDT");
    return plain ? std::move(face) : nullptr;
}

Face::Face(hb_face_t* face)
    : face_(face, hb_face_destroy),
      font_(hb_font_create(face), hb_font_destroy),
      library_(nullptr, FT_Done_FreeType),
      family_(family_of(face)) {
    hb_font_set_scale(font_.get(), units_per_em, units_per_em);
    const auto style = [&](hb_style_tag_t tag) { return hb_style_get_value(font_.get(), tag); };
    hb_ot_var_axis_info_t axis;
    const bool variable = hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) != 0;
    lightest_ = variable ? axis.min_value : style(HB_STYLE_TAG_WEIGHT);
    boldest_ = variable ? axis.max_value : lightest_;
    const bool slanted = style(HB_STYLE_TAG_ITALIC) != 0 || style(HB_STYLE_TAG_SLANT_ANGLE) != 0;
    oddness_ = (slanted ? 1000 : 0) + (100 * abs(style(HB_STYLE_TAG_WIDTH) - 100));
}

bool Face::covers(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

double Face::distance_from(double weight) const {
    return oddness_ + abs(weight - clamp(weight, lightest_, boldest_));
}

double Face::cap_height(double weight) {
    hb_position_t height = 0;
    hb_ot_metrics_get_position_with_fallback(shaper(weight), HB_OT_METRICS_TAG_CAP_HEIGHT, &height);
    return height > 0 ? static_cast<double>(height) / units_per_em : 0.7;
}

hb_font_t* Face::shaper(double weight) {
    if (weight != shaper_weight_) {
        const hb_variation_t setting{HB_OT_TAG_VAR_AXIS_WEIGHT, static_cast<float>(weight)};
        hb_font_set_variations(font_.get(), &setting, 1);
        shaper_weight_ = weight;
    }
    return font_.get();
}

void Face::open_outlines() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::runtime_error("cannot start FreeType");
    }
    library_.reset(library);
    const Blob blob(hb_face_reference_blob(face_.get()), hb_blob_destroy);
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(blob.get(), &size);
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes), size,
                           hb_face_get_index(face_.get()), &outlines_) != 0) {
        throw std::runtime_error("the font \"" + family_ + "\" is damaged");
    }
}

void Face::rasterise(unsigned glyph, const Placement& at, const Spans& spans) {
    if (outlines_ == nullptr) {
        open_outlines();
    }
    if (at.weight != outline_weight_ && lightest_ < boldest_) {
        unsigned count = 0;
        const float* design = hb_font_get_var_coords_design(shaper(at.weight), &count);
        std::vector<FT_Fixed> coordinates(count);
        for (unsigned i = 0; i < count; ++i) {
            coordinates[i] = std::lround(65536 * design[i]);
        }
        FT_Set_Var_Design_Coordinates(outlines_, count, coordinates.data());
        outline_weight_ = at.weight;
    }
    // Hinting suits a screen's grid, and a sheet is seen at every scale.
    if (FT_Set_Char_Size(outlines_, 0, sixty_fourths(at.size), 72, 72) != 0 ||
        FT_Load_Glyph(outlines_, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
        return;
    }
    FT_Outline& outline = outlines_->glyph->outline;
    if (at.weight >= 600 && boldest_ < 600) {
        FT_Outline_EmboldenXY(&outline, sixty_fourths(at.size / 32), 0);
    }
    // FreeType's y runs up, here from the canvas's bottom.
    FT_Outline_Translate(&outline, sixty_fourths(at.x), sixty_fourths(at.height - at.baseline));
    struct Target {
        const Spans& spans;
        int height;
    } target{spans, at.height};
    FT_Raster_Params raster{};
    raster.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
    raster.clip_box = {0, 0, at.width, at.height};
    raster.user = &target;
    raster.gray_spans = [](int y, int count, const FT_Span* found, void* user) {
        const Target& to = *static_cast<const Target*>(user);
        for (const FT_Span* span = found; span < found + count; ++span) {
            to.spans(span->x, to.height - 1 - y, span->len, span->coverage);
        }
    };
    FT_Outline_Render(library_.get(), &outline, &raster);
}

}  // namespace tatter::paint
