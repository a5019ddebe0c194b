#include "paint/images/maps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "paint/images/read_image.hpp"
#include "scene/field_spec.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

// The luma of ITU-R BT.709, over black. With `cut_out`, a picture that has any transparency gives
// its alpha instead.
WearMap levels_of(const Bitmap& bitmap, bool cut_out) {
    const std::vector<std::uint8_t>& bytes = bitmap.pixels;
    bool by_alpha = false;
    for (std::size_t at = 3; cut_out && at < bytes.size(); at += 4) by_alpha |= bytes[at] < 255;
    WearMap map = {bitmap.width, bitmap.height, {}};
    map.levels.reserve(bytes.size() / 4);
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        const double luma =
            (0.2126 * bytes[at]) + (0.7152 * bytes[at + 1]) + (0.0722 * bytes[at + 2]);
        map.levels.push_back(
            by_alpha ? bytes[at + 3]
                     : static_cast<std::uint8_t>(std::lround(luma * bytes[at + 3] / 255)));
    }
    return map;
}

using Measure = FieldSource::Measure;

Measure measure_of(const std::string& source, const std::string& folder) {
    try {
        const Bitmap picture = read_image(source, folder, ImageUse::map);
        return {static_cast<double>(picture.width) / picture.height, ""};
    } catch (const InputError& error) {
        return {1, error.what()};
    }
}

FieldSpec measured(FieldSpec field, const std::string& folder) {
    constexpr double slimmest = 50;
    const auto known = field.source.measures;
    std::map<std::string, Measure> measures;
    for (FieldSheet& sheet : std::exchange(field.sheets, {})) {
        const std::string& source = std::get<ImageContent>(sheet.content->front.subject).src;
        if (source.empty() || source.starts_with("builtin:")) {
            field.sheets.push_back(sheet);
            continue;
        }
        const auto [entry, added] = measures.try_emplace(source);
        Measure& measure = entry->second;
        if (added)
            measure =
                known && known->contains(source) ? known->at(source) : measure_of(source, folder);
        if (field.source.keep_aspect && !sheet.aspect) {
            sheet.aspect = clamp(measure.aspect, 1 / slimmest, slimmest);
        }
        if (measure.problem.empty()) field.sheets.push_back(sheet);
    }
    if (field.sheets.empty()) {
        throw KeyError("images",
                       "has no picture that can be read: " + measures.begin()->second.problem);
    }
    field.source.measures = std::make_shared<decltype(measures)>(std::move(measures));
    return field;
}

}  // namespace

std::vector<std::string> unreadable_pictures(const Scene& scene) {
    std::vector<std::string> warnings;
    if (!scene.field || !scene.field->source.measures) return warnings;
    for (const auto& [source, measure] : *scene.field->source.measures) {
        if (!measure.problem.empty())
            warnings.push_back("images: " + measure.problem + "; it is left out");
    }
    return warnings;
}

void read_maps(Scene& scene) {
    if (scene.field && !scene.field->source.images.empty()) {
        scene.field = std::make_shared<const FieldSpec>(measured(*scene.field, scene.folder));
    }
    for (std::size_t i = 0; i < scene.sheets.size(); ++i) {
        const auto read = [&](auto& spec, const char* key, bool cut_out) {
            if (spec.image.empty() || spec.map) return;
            try {
                spec.map = std::make_shared<WearMap>(
                    levels_of(read_image(spec.image, scene.folder, ImageUse::map), cut_out));
            } catch (const InputError& error) {
                throw KeyError(path_to(path_to("sheets", i), key), error.what());
            }
        };
        read(scene.sheets[i].wear, "wear.image", false);
        read(scene.sheets[i].mask, "mask", true);
        const auto is_paper = [](std::uint8_t level) { return level >= 128; };
        if (const auto& map = scene.sheets[i].mask.map;
            map && std::ranges::none_of(map->levels, is_paper)) {
            throw KeyError(path_to(path_to("sheets", i), "mask"),
                           "leaves no paper: some of the picture must be at least half opaque or, "
                           "if it has no transparency, at least half white");
        }
    }
}

}  // namespace tatter
