// From the papers, sheets and pictures that a file names to those of its field.
#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "scene/copies.hpp"
#include "scene/documents.hpp"
#include "scene/field_keys.hpp"
#include "scene/files.hpp"
#include "scene/input_error.hpp"
#include "scene/state_table.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

namespace fs = std::filesystem;

// Those that cannot be read are listed too, so that each earns a warning.
bool names_picture(const fs::path& file) {
    constexpr std::string_view extensions =
        ".png.jpg.jpeg.jfif.webp.gif.bmp.tif.tiff.avif.heic.heif.svg.psd.";
    return file.has_extension() && !file.filename().string().starts_with('.') &&
           extensions.find(lower_case(file.extension().string()) + ".") != std::string_view::npos;
}

// Orders names as a file manager does: without case, and 2 before 10.
std::string sorting_name(const std::string& name) {
    constexpr std::size_t digits = 20;
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t run = min(name.find_first_not_of("0123456789", at), name.size()) - at;
        if (run > 0) key.append(digits - min(run, digits), '0');
        key += name.substr(at, max<std::size_t>(run, 1));
        at += max<std::size_t>(run, 1);
    }
    return lower_case(key) + '\0' + name;
}

std::vector<std::string> pictures_in(const std::string& folder, const std::string& path) {
    std::map<std::string, std::string> sorted;
    try {
        for (const std::string& file : files_in(folder)) {
            if (names_picture(file))
                sorted[sorting_name(fs::path(file).filename().string())] = file;
        }
    } catch (const InputError& error) {
        throw KeyError(path, error.what());
    }
    if (sorted.empty()) throw KeyError(path, folder + " has no PNG, JPEG or WebP files");
    std::vector<std::string> files;
    for (const auto& [key, file] : sorted) files.push_back(file);
    return files;
}

void check_count(std::size_t count, const std::string& path) {
    if (count > limits::field_sheets) {
        throw KeyError(path, "makes " + count_text(static_cast<std::int64_t>(count)) +
                                 " sheets, and the limit is " + count_text(limits::field_sheets));
    }
}

std::vector<std::string> pictures_of(const FieldSpec& field, const std::string& path,
                                     const std::string& folder) {
    std::vector<std::string> pictures;
    for (std::size_t i = 0; i < field.source.images.size(); ++i) {
        const std::string& source = field.source.images[i];
        const bool is_uri = source.starts_with("data:") || source.starts_with("builtin:");
        if (source == builtin_prints) {
            FieldSpec alone;
            alone.count = field.count;
            alone.layout = field.layout;
            for (int k = 1; k <= count_of(alone); ++k) {
                pictures.push_back("builtin:print-" + std::to_string(k));
            }
        } else if (!is_uri && !source.empty() && is_folder(absolute_path(source, folder))) {
            const auto found = pictures_in(absolute_path(source, folder), path_to(path, i));
            pictures.insert(pictures.end(), found.begin(), found.end());
        } else {
            pictures.push_back(source);
        }
        check_count(pictures.size(), path);
    }
    return pictures;
}

// A GPU gets all of them in one buffer.
void check_shapes(const FieldSpec& field, const std::string& path) {
    constexpr std::int64_t most = 1'000'000;
    std::int64_t shapes = 0;
    for (int i = 0; i < count_of(field); ++i) {
        const SheetSpec& paper = field.papers[field.sheet(i).paper];
        const auto& lines = paper.finish.crease_lines;
        shapes +=
            static_cast<std::int64_t>(paper.shape.memory.creases.size() +
                                      (paper.shape.deformers ? paper.shape.deformers->size() : 0) +
                                      (lines ? lines->positions.size() : 0));
    }
    if (shapes > most) {
        throw KeyError(path_to(path, "count"),
                       "makes " + count_text(shapes) +
                           " deformers and creases in all, and the limit is " + count_text(most));
    }
}

// Reads each paper that differs once.
class Papers {
public:
    Papers(FieldSpec& field, const Scene& scene, schema::Reading& reading)
        : field_(field), scene_(scene), reading_(reading) {}

    // A sheet's own keys are merged over the field's paper, unless they name a preset.
    int index_of(const std::string& own, const std::string& path) {
        const auto [entry, added] = known_.try_emplace(own, static_cast<int>(known_.size()));
        if (!added) return entry->second;
        if (known_.size() > limits::field_papers) {
            throw KeyError(path, "a field may have at most " +
                                     std::to_string(limits::field_papers) +
                                     " different papers; give sheets their own `content` instead");
        }
        Json paper = Json::parse(field_.source.paper);
        if (!own.empty()) {
            const Json changes = Json::parse(own);
            if (paper.is_string()) paper = Json::object({{"base", paper}});
            if (changes.contains("base")) paper = nullptr;
            merge_over(paper, changes, NullKey::removes);
        }
        const SheetSpec& read =
            field_.papers.emplace_back(read_field_paper(paper, path, scene_, reading_));
        const std::size_t states = read.states ? read.states->states.size() : 0;
        copies_.add_states(states, path);
        copies_.add(bytes_in(paper), 1 + states, path);
        return entry->second;
    }

private:
    FieldSpec& field_;
    const Scene& scene_;
    schema::Reading& reading_;
    std::map<std::string, int> known_;
    Copies copies_;
};

// Each picture takes the place of the front's subject, on the listed sheets in turn.
void show_pictures(FieldSpec& field, const std::vector<FieldSheet>& listed,
                   const std::vector<std::string>& pictures, const std::string& path) {
    const auto content_of = [&](std::size_t index) -> const Content& {
        const FieldSheet& sheet = listed[index % listed.size()];
        return sheet.content ? *sheet.content : field.papers[sheet.paper].content;
    };
    std::map<const Content*, std::size_t> uses;
    for (std::size_t i = 0; i < pictures.size(); ++i) ++uses[&content_of(i)];
    Copies copies;
    for (const auto& [content, count] : uses) {
        if (count > 1) copies.add(bytes_of_back(*content), count, path);
    }
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const auto* const old = std::get_if<ImageContent>(&content_of(i).front.subject);
        field.sheets.emplace_back(listed[i % listed.size()]).content = with_subject(
            content_of(i), ImageContent{pictures[i], old != nullptr ? old->fit : Fit::cover, {}});
    }
}

}  // namespace

void make_sheets(FieldSpec& field, const std::string& path, const Scene& scene,
                 schema::Reading& reading) {
    Papers papers(field, scene, reading);
    papers.index_of("", path_to(path, "paper"));
    std::vector<FieldSheet> listed;
    for (const FieldSource::Entry& entry : field.source.sheets) {
        const std::string at = path_to(path_to(path, "sheets"), listed.size());
        listed.push_back({papers.index_of(entry.paper, path_to(at, "paper")),
                          entry.content ? std::make_shared<const Content>(*entry.content) : nullptr,
                          entry.aspect, entry.bias});
    }
    if (listed.empty()) listed.emplace_back();
    if (const auto* const stamps = std::get_if<layout::Sheet>(&field.layout)) {
        check_count(static_cast<std::size_t>(stamps->rows) * stamps->columns,
                    path_to(path, "layout"));
    }
    const std::string images = path_to(path, "images");
    show_pictures(field, listed, pictures_of(field, images, scene.folder), images);
    if (field.sheets.empty()) field.sheets = std::move(listed);
    check_shapes(field, path);
}

}  // namespace tatter
