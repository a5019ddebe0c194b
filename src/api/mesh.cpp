// Sheets for a host's own renderer.
#include <tatter/mesh.h>

#include "api/arrays.hpp"
#include "api/world.hpp"
#include "field/sheet_mesh.hpp"
#include "maps/maps.hpp"
#include "paint/artwork.hpp"
#include "paint/canvas.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "sheet/field_artwork.hpp"

namespace tatter::api {
namespace {

// What a world has lent to its host.
struct Loans final : Object {
    std::map<std::pair<int, bool>, Arrays> arrays;  // by sheet, and whether it is in the field
    std::array<std::uint8_t, 4> bare_pixel = {};
    maps::Sheet baked;
    std::uint64_t bakes = 0;
};

Loans& loans_of(WorldRecord& record) {
    if (!record.loans) record.loans = std::make_unique<Loans>();
    return static_cast<Loans&>(*record.loans);
}

const FieldSheetView& field_sheet(Show& show, int sheet) {
    const FieldView& field = field_of(show);
    return field.sheets[index_below(sheet, field.sheets.size(), "sheet")];
}

// Null for a bare face.
const Bitmap* print_of(WorldRecord& record, int sheet, bool in_field, bool back) {
    const Artwork& artwork = record.pictures.artwork();
    if (!in_field) {
        if (std::cmp_greater_equal(sheet, artwork.sheets.size())) return nullptr;
        const Bitmap& face = back ? artwork.sheets[sheet].back : artwork.sheets[sheet].front;
        return face.empty() ? nullptr : &face;
    }
    const int entry = field_sheet(record.show, sheet).entry;
    if (!artwork.field || entry < 0) return nullptr;
    const int picture = artwork.field->faces.at(entry)[back ? 1 : 0];
    return picture < 0 ? nullptr : &artwork.field->pictures[picture];
}

maps::Sheet bake(WorldRecord& record, int sheet, bool in_field, int texels) {
    SheetSpec spec = in_field ? *field_sheet(record.show, sheet).paper : record.spec(sheet);
    const auto print = [&](bool back) {
        const Bitmap* const face = print_of(record, sheet, in_field, back);
        return face != nullptr ? *face : Bitmap();
    };
    const Faces prints = {print(false), print(true)};
    if (texels == 0) texels = spec.is_paper() ? maps::paper_texels : maps::cloth_texels;
    if (in_field) {
        const FieldSheetView& member = field_sheet(record.show, sheet);
        spec.size = member.size;
        return maps::bake(spec, surface_of(member), prints, texels);
    }
    const SheetView view = record.show.world().view(sheet);
    if (!spec.is_paper()) return maps::bake(*std::get<const Surface*>(view), prints, texels);
    return maps::bake(spec, *std::get<const PaperSurface*>(view), prints, texels);
}

tt_picture picture_of(const Bitmap& bitmap, std::uint64_t revision) {
    return {bitmap.pixels.data(), bitmap.width, bitmap.height, revision};
}

tt_face_maps maps_of(const maps::Face& face, std::uint64_t revision) {
    return {picture_of(face.color, revision),
            picture_of(face.normal, revision),
            {face.normal_offset[0], face.normal_offset[1]},
            {face.normal_scale[0], face.normal_scale[1]},
            face.roughness};
}

int side(int pixels, const char* name) {
    if (pixels < 1 || pixels > limits::picture_side) {
        throw KeyError(name, "must be from 1 to " + count_text(limits::picture_side));
    }
    return pixels;
}

}  // namespace

const FieldView& field_of(Show& show) {
    const FieldView* const field = show.scene().field ? show.world().snapshot().field : nullptr;
    if (field == nullptr) throw KeyError("in_field", "is true, but the scene has no field");
    return *field;
}

}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_status tt_sheet_mesh(tt_context* tt, tt_world world, int sheet, bool in_field, tt_mesh* mesh) {
    return guard(tt, [&] {
        tt_mesh& told = output(mesh, "mesh");
        WorldRecord& record = world_of(tt, world);
        if (in_field) {
            const FieldSheetView& member = field_sheet(record.show, sheet);
            told = loans_of(record).arrays[{sheet, true}].update(surface_of(member), member.size);
            return;
        }
        const Pair size = record.spec(sheet).size;
        Arrays& arrays = loans_of(record).arrays[{sheet, false}];
        told = std::visit([&](const auto* surface) { return arrays.update(*surface, size); },
                          record.show.world().view(sheet));
    });
}

tt_status tt_sheet_picture(tt_context* tt, tt_world world, int sheet, bool in_field, tt_face face,
                           tt_picture* picture) {
    return guard(tt, [&] {
        tt_picture& told = output(picture, "picture");
        WorldRecord& record = world_of(tt, world);
        const bool back = choice(face, TT_BACK, "face") == TT_BACK;
        const Color ground = paint::ground_of(in_field ? *field_sheet(record.show, sheet).paper
                                                       : record.spec(sheet));
        const std::uint64_t revision =
            1 + record.pictures.painting() + (in_field ? 0 : record.pictures.host_revision(sheet));
        if (const Bitmap* const print = print_of(record, sheet, in_field, back)) {
            told = picture_of(*print, revision);
            return;
        }
        std::array<std::uint8_t, 4>& pixel = loans_of(record).bare_pixel;
        pixel = paint::bare_pixel(ground);
        told = {pixel.data(), 1, 1, revision};
    });
}

tt_status tt_sheet_bake(tt_context* tt, tt_world world, int sheet, bool in_field, int texels,
                        tt_maps* maps) {
    return guard(tt, [&] {
        constexpr int fewest = 256;
        constexpr int most = maps::longest_side * maps::longest_side;
        tt_maps& told = output(maps, "maps");
        WorldRecord& record = world_of(tt, world);
        if (texels != 0 && (texels < fewest || texels > most)) {
            throw KeyError("texels",
                           "must be 0, or from " + count_text(fewest) + " to " + count_text(most));
        }
        Loans& loans = loans_of(record);
        loans.baked = bake(record, sheet, in_field, texels);
        ++loans.bakes;
        told = {maps_of(loans.baked.faces[0], loans.bakes),
                maps_of(loans.baked.faces[1], loans.bakes),
                static_cast<tt_cover>(loans.baked.cover)};
    });
}

tt_status tt_sheet_set_picture(tt_context* tt, tt_world world, int sheet, tt_face face,
                               const uint8_t* pixels, int width, int height) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        record.spec(sheet);
        const bool back = choice(face, TT_BACK, "face") == TT_BACK;
        if (pixels == nullptr) return record.pictures.remove(sheet, back);
        record.pictures.set(sheet, back, pixels, side(width, "width"), side(height, "height"));
    });
}

tt_status tt_world_repaint(tt_context* tt, tt_world world) {
    return guard(tt, [&] { world_to_change(tt, world).pictures.repaint(); });
}
