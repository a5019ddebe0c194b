// Painting the many pictures of a field.
#pragma once

#include <functional>
#include <string>

#include "scene/field_spec.hpp"
#include "sheet/field_artwork.hpp"

namespace tatter::paint {

// Paints a face on a canvas of this width and height. `key` names it in warnings.
using FacePainter = std::function<Bitmap(const SheetSpec& paper, const FaceContent& content,
                                         const std::string& key, std::array<int, 2> pixels)>;

// Faces that are alike are painted once.
FieldArtwork paint_field(const FieldSpec& field, const FacePainter& paint);

}  // namespace tatter::paint
