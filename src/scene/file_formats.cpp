#include "scene/file_formats.hpp"

#include <array>

#include "scene/field_keys.hpp"
#include "scene/paper_keys.hpp"
#include "scene/readers.hpp"
#include "scene/schema.hpp"
#include "scene/stage_keys.hpp"

namespace tatter {
namespace {

using schema::Unknown;

template <class File, schema::Key (*Root)(File&)>
schema::Key defaults(FileFormat::Host extensions) {
    const auto file = std::make_shared<File>();
    file->extensions = extensions;
    return owning(file, Root(*file));
}

constexpr auto formats = std::to_array<FileFormat>({
    {Format::tatter, "tatter", schema::version_key, defaults<Scene, schema::scene_key>, read_tatter,
     Unknown::refused, "Tatter scene", "Scene", "[Scenes](scenes.md)", "src/scene/schema.cpp"},
    {Format::paper, "paper", schema::paper_version_key, defaults<PaperFile, schema::paper_key>,
     read_paper, Unknown::kept, "Paper file", "Paper", "[Paper files](paper-files.md)",
     "src/scene/paper_keys.cpp"},
    {Format::field, "field", schema::field_version_key, defaults<FieldFile, schema::field_file_key>,
     read_field, Unknown::refused, "Field file", "Field", "[Fields](fields.md)",
     "src/scene/field_file.cpp"},
    {Format::stage, "stage", schema::stage_version_key, defaults<StageFile, schema::stage_file_key>,
     read_stage, Unknown::refused, "Stage file", "Stage", "[The stage](stage.md)",
     "src/scene/stage_keys.cpp"},
});

}  // namespace

std::span<const FileFormat> file_formats() {
    return formats;
}

const FileFormat& file_format(Format format) {
    for (const FileFormat& one : formats) {
        if (one.format == format) {
            return one;
        }
    }
    return formats.front();
}

}  // namespace tatter
