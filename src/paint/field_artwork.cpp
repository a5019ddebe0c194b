#include "paint/field_artwork.hpp"

#include <map>
#include <tuple>

#include "scene/field_keys.hpp"
#include "scene/wording.hpp"

namespace tatter::paint {
namespace {

constexpr double longest_side = 4096;  // pixels

struct Face {
    const SheetSpec* paper;
    const FaceContent* content;
    Pair size;
    std::string key;
};

std::array<int, 2> pixels_for(const Pair& size, double pixels) {
    const double density =
        min(sqrt(pixels / (size[0] * size[1])), longest_side / max(size[0], size[1]));
    return {max(static_cast<int>(size[0] * density), 1),
            max(static_cast<int>(size[1] * density), 1)};
}

std::string key_of(const FieldSpec& field, std::size_t entry) {
    if (!field.source.images.empty()) return "images";
    return field.sheets[entry].content ? path_to(path_to("sheets", entry), "content")
                                       : "paper.content";
}

}  // namespace

FieldArtwork paint_field(const FieldSpec& field, const FacePainter& paint) {
    FieldArtwork artwork;
    std::vector<Face> faces;
    std::map<std::tuple<Stock, Pair, std::string>, int> known;
    const auto describe = face_describer();
    for (std::size_t entry = 0; entry < field.sheets.size(); ++entry) {
        const FieldSheet& sheet = field.sheets[entry];
        const SheetSpec& paper = field.papers[sheet.paper];
        const Content& content = sheet.content ? *sheet.content : paper.content;
        const Pair size = size_of(sheet, paper);
        const auto index_of = [&](const FaceContent& face, const std::string& key) {
            if (std::holds_alternative<BlankContent>(face.subject) && !face.wash) return -1;
            const auto [found, added] = known.try_emplace(
                {paper.material.stock.value_or(Stock::printer), size, describe(face)},
                static_cast<int>(faces.size()));
            if (added) faces.push_back({&paper, &face, size, key});
            return found->second;
        };
        const std::string key = key_of(field, entry);
        artwork.faces.push_back(
            {index_of(content.front, key),
             content.back ? index_of(*content.back, path_to(key, "back")) : -1});
    }
    for (const Face& face : faces) {
        const double pixels = min(square(1.0 * field.resolution),
                                  FieldArtwork::most_pixels / static_cast<double>(faces.size()));
        artwork.pictures.push_back(
            paint(*face.paper, *face.content, face.key, pixels_for(face.size, pixels)));
    }
    for (std::array<int, 2>& sides : artwork.faces) {
        for (int& picture : sides) {
            if (picture >= 0 && artwork.pictures[picture].empty()) picture = -1;
        }
    }
    return artwork;
}

}  // namespace tatter::paint
