#include "io/gltf/field_tracks.hpp"

#include <map>

#include "field/sheet_mesh.hpp"
#include "scene/input_error.hpp"
#include "sheet/field_artwork.hpp"

namespace tatter::gltf {
namespace {

constexpr double most_cells = 40'000;  // in a field, unless that leaves a sheet too few
constexpr int fewest_segments = 4;

SheetSpec spec_of(const FieldSheetView& sheet) {
    SheetSpec spec = *sheet.paper;
    spec.size = sheet.size;
    for (int edge = 0; edge < 4 && spec.finish.perforation; ++edge) {
        if (((sheet.torn >> edge) & 1) != 0) spec.finish.perforation->torn[edge] = true;
    }
    return spec;
}

}  // namespace

std::vector<PaperSurface> FieldTracks::bend(const FieldView* field) const {
    const std::size_t count = field != nullptr ? field->sheets.size() : 0;
    if (!members_.empty() && members_.size() != count)
        throw KeyError("field", "changes its number of sheets, which glTF cannot follow");
    std::vector<PaperSurface> bent;
    for (std::size_t i = 0; i < count; ++i) {
        const auto afforded = static_cast<int>(sqrt(most_cells / static_cast<double>(count)));
        bent.push_back(surface_of(field->sheets[i],
                                  min(segments_to_export(*field), max(afforded, fewest_segments))));
    }
    return bent;
}

void FieldTracks::add(const FieldView& field, const std::vector<PaperSurface>& bent) {
    std::map<std::tuple<int, Pair, int>, SharedMaterials> looks;
    for (std::size_t i = 0; i < bent.size(); ++i) {
        const FieldSheetView& sheet = field.sheets[i];
        if (i == members_.size()) {
            SharedMaterials& look = looks[{sheet.entry, sheet.size, sheet.torn}];
            if (!look) look = std::make_shared<std::optional<MaterialPair>>();
            members_.push_back({sheet.entry, paper_track(look)});
            looks_ = looks.size();
        }
        members_[i].track->add(spec_of(sheet), &bent[i]);
    }
}

void FieldTracks::write(Output& out, const FieldArtwork* artwork) {
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const auto picture = [&](int face) {
            const int entry = members_[i].entry;
            const int index = artwork != nullptr && entry >= 0 ? artwork->faces[entry][face] : -1;
            return index < 0 ? Bitmap{} : artwork->pictures[index];
        };
        members_[i].track->write(out, "field" + std::to_string(i), {picture(0), picture(1)},
                                 share_among(looks_));
    }
}

}  // namespace tatter::gltf
