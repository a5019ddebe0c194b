// The keys of a field, in a `.field` file and in a scene.
#pragma once

#include "scene/field_spec.hpp"
#include "scene/key.hpp"

namespace tatter {

// Its lengths are in units of 0.21 m until it has been read.
struct FieldFile : Scene {
    FieldFile() { camera.field_of_view = 30; }

    FieldSpec own;
    Staging rig;
};

// A paper, from the name of a `.paper` preset or from its keys, of which `base` may name one. It is
// posed, and plays only if it says so. Throws a KeyError below `path` (field_paper.cpp).
SheetSpec read_field_paper(const Json& paper, const std::string& path, const Scene& scene,
                           schema::Reading& reading);

// Fills in the papers and the sheets from `field.source` (field_sheets.cpp). `scene` gives the
// folder and the extensions.
void make_sheets(FieldSpec& field, const std::string& path, const Scene& scene,
                 schema::Reading& reading);

// Gives a text that is the same for faces that are alike, and for no others (field_keys.cpp).
std::function<std::string(const FaceContent&)> face_describer();

// Stands for as many different built-in pictures as there are sheets.
inline constexpr std::string_view builtin_prints = "builtin:prints";

namespace schema {

// field_paper.cpp. It keeps the JSON that read_field_paper takes, and an empty one is left out.
Key field_paper_key(const char* name, std::string& json, const Scene& scene, const char* help);

// layout_keys.cpp
Keys colonnade_keys(layout::Colonnade& hall);
Key layout_key(layout::Layout& layout, const Extensions* extensions);

// field_keys.cpp
Keys field_keys(FieldSpec& field, const Scene& scene);
Key field_key(Scene& scene);

// field_file.cpp
Key field_version_key();
Key field_file_key(FieldFile& file);

}  // namespace schema
}  // namespace tatter
