// `.field` files.
#include "scene/blocks.hpp"
#include "scene/consistency.hpp"
#include "scene/documents.hpp"
#include "scene/field_keys.hpp"
#include "scene/keyframe_keys.hpp"
#include "scene/paper_file.hpp"
#include "scene/readers.hpp"
#include "scene/state_keys.hpp"

namespace tatter {
namespace schema {

Key field_version_key() {
    return version("field", limits::field_version, "The version of the format; without it, 1.");
}

Key field_file_key(FieldFile& file) {
    const auto as_in_paper = [](Key key) {
        return described_elsewhere(std::move(key),
                                   "See the [paper reference](paper-reference.md).");
    };
    const Keys clip = {
        field_version_key(),
        number("seconds", &file.seconds, "s", {0, limits::seconds}, "Length of a run."),
        time_scale_key(file.time_scale),
        keyframes_key(file.keyframes),
    };
    const Keys look = {
        as_in_paper(staging_key("scene", file.rig)),
        as_in_paper(camera_key(file.camera, "units")),
        as_in_paper(pointers_key(file.pointers, Format::field)),
    };
    return group("", clip + field_keys(file.own, file) + look,
                 "Many sheets of paper, placed by a layout. A unit of length is 0.21 m, about a "
                 "page's width. x is right, y is up and the front is toward +z.");
}

}  // namespace schema

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have one signature
Parsed read_field(Json document, const std::string& folder,
                  const std::shared_ptr<const Extensions>& extensions) {
    FieldFile file;
    file.folder = folder;
    file.extensions = extensions;
    schema::Reading reading;
    const schema::Key root = schema::field_file_key(file);
    Parsed parsed;
    parsed.minimal = {{"field", limits::field_version}};
    parsed.minimal.update(root.value->read(document, "", reading));
    make_sheets(file.own, "", file, reading);
    parsed.full = root.value->write();
    restore_keys(parsed.full, parsed.minimal);

    Scene& scene = parsed.scene = static_cast<const Scene&>(file);
    scene.file_unit = shape::page_unit;
    scene.camera = in_metres(file.camera);
    scene.staging = file.rig;
    scene.field = std::make_shared<const FieldSpec>(std::move(file.own));
    check_consistency(scene);
    parsed.warnings = std::move(reading.warnings);
    return parsed;
}

}  // namespace tatter
