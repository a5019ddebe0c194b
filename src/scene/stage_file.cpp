// From a `.stage` file to a scene, whose field is its banners.
#include <algorithm>

#include "math/ground_path.hpp"
#include "math/hash.hpp"
#include "scene/consistency.hpp"
#include "scene/copies.hpp"
#include "scene/documents.hpp"
#include "scene/field_keys.hpp"
#include "scene/input_error.hpp"
#include "scene/readers.hpp"
#include "scene/stage_keys.hpp"
#include "scene/wording.hpp"
#include "shape/behaviors.hpp"

namespace tatter {
namespace {

constexpr int usual_count = 18;
constexpr double least_side = 0.1;  // m
constexpr double own_clocks = 20;   // s by which the banners' waves are out of step

std::string banner_paper(const std::string& given) {
    const Json changes = Json::parse(given);
    if (changes.is_string() || changes.contains("base")) return given;
    Json paper = Json::parse(StageFile().paper);
    if (changes.contains("behavior")) paper.erase("deformers");
    merge_over(paper, changes, NullKey::removes);
    return paper.dump();
}

void check_walk(const WalkSpec& walk) {
    const auto elsewhere = [&](const Pair& point) { return point != walk.points.front(); };
    const GroundPath path(walk.points, walk.closed);
    const double length = std::ranges::any_of(walk.points, elsewhere) ? path.length() : 0;
    if (length < limits::shortest_walk || length > limits::longest_walk) {
        throw KeyError("path.points", "make a walk of " + number_text(length) +
                                          " m; it must be from " +
                                          number_text(limits::shortest_walk) + " to " +
                                          number_text(limits::longest_walk));
    }
    if (walk.closed && !path.closed())
        throw KeyError("path.closed", "needs at least three different points");
}

// A `.paper` file's unit stands for a metre here.
void enlarge(SheetSpec& paper) {
    for (const int axis : {0, 1}) {
        paper.size[axis] /= paper.unit;
        if (paper.size[axis] >= least_side * (1 - 1e-9)) continue;
        throw KeyError(axis == 0 ? "paper.sheet.width" : "paper.sheet.height",
                       "must be at least " + number_text(least_side) + " for a banner");
    }
    paper.unit = 1;
}

// How far a banner must sink for an end that pools, or lands, to lie on the ground.
double pooled_length(const SheetSpec& paper) {
    if (!paper.shape.behavior || paper.shape.deformers) return 0;
    const std::optional<double> floor =
        shape::expand(*paper.shape.behavior, shape::Outline::of(paper.size, 1), 0).floor;
    return floor ? (paper.size[1] / 2) + *floor : 0;
}

int banner_count(const StageFile& file, std::size_t pictures, schema::Reading& reading) {
    const std::string found = count_text(static_cast<std::int64_t>(pictures)) + " pictures";
    if (file.count && std::cmp_greater(pictures, *file.count)) {
        reading.warnings.push_back({"count", "leaves room for only the first " +
                                                 std::to_string(*file.count) + " of " + found});
    }
    if (!file.count && pictures > limits::banners) {
        throw KeyError("images", "has " + found + ", and the limit is " +
                                     std::to_string(limits::banners) + " banners");
    }
    return file.count.value_or(max(usual_count, static_cast<int>(pictures)));
}

FieldSpec banners_of(const StageFile& file, schema::Reading& reading) {
    FieldSpec field;
    field.source.paper = banner_paper(file.paper);
    field.source.images = file.images;
    field.source.keep_aspect = false;
    field.count = file.count.value_or(usual_count);
    make_sheets(field, "", file, reading);
    SheetSpec& paper = field.papers.front();
    enlarge(paper);
    const int count = banner_count(file, file.images.empty() ? 0 : field.sheets.size(), reading);
    field.count = count;
    field.sheets.resize(min<std::size_t>(field.sheets.size(), count));
    if (file.images.empty() && !file.text.empty()) {
        field.sheets.clear();
        Copies().add(bytes_of_back(paper.content), count, "paper.content.back");
        for (const std::string& run : share_text(file.text, count)) {
            field.sheets.push_back(
                {0, with_subject(paper.content,
                                 banner_text(run, file.type, file.lettering, paper.size))});
        }
    }

    layout::Colonnade ranks = file.layout;
    ranks.points = file.own.path.points;
    ranks.closed = file.own.path.closed;
    if (const double pooled = pooled_length(paper); pooled != 0) {
        ranks.hover -= pooled;
        ranks.rise = 0;
    }
    field.layout = ranks;
    field.motion.driver = FieldMotion::Driver::none;
    field.motion.desync = own_clocks;
    field.entrance.type = FieldEntrance::Type::none;
    field.blend = 0;
    field.unit = 1;
    return field;
}

std::uint64_t hash_of_banners(const Json& full, const FieldSpec& field) {
    Hash hash;
    for (const char* const key :
         {"path", "paper", "count", "text", "lettering", "images", "layout"})
        hash.add(std::hash<std::string>()(full.contains(key) ? format_json(full[key]) : ""));
    return hash.add(field.sheets.size()).value();
}

void warn_of_unused(const StageSpec& stage, schema::Reading& reading) {
    if (stage.figure.model)
        reading.warnings.push_back({"figure.model", "is not read: the built-in figure is drawn"});
    if (stage.room.doorway.enabled && stage.path.closed)
        reading.warnings.push_back({"room.doorway", "has no effect, as a closed path has no end"});
}

}  // namespace

Parsed read_stage(Json document, const std::string& folder,
                  const std::shared_ptr<const Extensions>& extensions) {
    StageFile file;
    file.folder = folder;
    file.extensions = extensions;
    schema::Reading reading;
    const schema::Key root = schema::stage_file_key(file);
    Parsed parsed;
    parsed.minimal = {{"stage", limits::stage_version}};
    document = root.value->read(document, "", reading);
    parsed.minimal.update(document);
    check_walk(file.own.path);
    warn_of_unused(file.own, reading);
    parsed.full = root.value->write();
    restore_keys(parsed.full, parsed.minimal);

    Scene& scene = parsed.scene = static_cast<const Scene&>(file);
    scene.staging = file.rig;
    scene.field = std::make_shared<const FieldSpec>(banners_of(file, reading));
    file.own.banners = hash_of_banners(parsed.full, *scene.field);
    scene.stage = std::make_shared<const StageSpec>(std::move(file.own));
    check_consistency(scene);
    parsed.warnings = std::move(reading.warnings);
    return parsed;
}

}  // namespace tatter
