#include "scene/quality.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scene/consistency.hpp"
#include "scene/derived.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

// In the order of `Quality`.
constexpr std::array<double, 5> span_factors = {8.0 / 3, 2, 1, 2.0 / 3, 1.0 / 3};

constexpr int most_yarns_in_span = 24;
constexpr int fewest_paper_nodes = 5;  // along a side

double span_factor(Quality level) {
    return span_factors.at(static_cast<std::size_t>(level));
}

int nearest_whole(double value) {
    return static_cast<int>(std::lround(value));
}

// Along x and y: the nodes of paper, or the yarns in a span of cloth.
std::array<int, 2> resolution_at(const SheetSpec& sheet, Quality level) {
    if (sheet.is_paper() && !sheet.grid) return paper_grid(sheet.size, level);
    const double factor = span_factor(level);
    std::array<int, 2> counts = sheet.is_paper() ? *sheet.grid : sheet.yarns_per_span;
    for (int& count : counts) {
        count = sheet.is_paper() ? std::max(nearest_whole((count - 1) / factor) + 1,
                                            std::min(count, fewest_paper_nodes))
                                 : std::clamp(nearest_whole(count * factor), 1, most_yarns_in_span);
    }
    return counts;
}

// Paper's steps take about twice as long for each node.
std::int64_t weighed_nodes(const Scene& scene) {
    std::int64_t sum = 0;
    for (const SheetSpec& sheet : scene.sheets) {
        if (!is_simulated(sheet)) continue;
        const auto [across, up] = sheet.is_paper()
                                      ? sheet.grid.value_or(paper_grid(sheet.size, Quality::medium))
                                      : node_counts(sheet);
        sum += std::int64_t{across} * up * (sheet.is_paper() ? 2 : 1);
    }
    return sum;
}

}  // namespace

std::string_view name_of(Quality level) {
    return quality_names.at(static_cast<std::size_t>(level));
}

std::array<int, 2> paper_grid(const Pair& size, Quality level) {
    constexpr double usual_cells = 1200;
    constexpr int most = 600;
    const double span = std::sqrt(size[0] * size[1] / usual_cells) * span_factor(level);
    const auto along = [&](int axis) {
        return std::clamp(nearest_whole(size[axis] / span) + 1, fewest_paper_nodes, most);
    };
    return {along(0), along(1)};
}

bool follows_quality(const SheetSpec& sheet, const QualitySpec& quality) {
    const bool has_its_own = sheet.is_paper() ? sheet.grid.has_value() : sheet.yarns_given;
    return is_simulated(sheet) && (quality.rescale || !has_its_own);
}

void apply_quality(Scene& scene) {
    if (!scene.quality || scene.quality->level == Quality::automatic) return;
    const Quality level = scene.quality->level;
    for (SheetSpec& sheet : scene.sheets) {
        if (!follows_quality(sheet, *scene.quality)) continue;
        if (sheet.is_paper()) {
            sheet.grid = resolution_at(sheet, level);
        } else {
            sheet.yarns_per_span = resolution_at(sheet, level);
            sheet.yarns_given = true;
        }
    }
    scene.quality->rescale = false;
    try {
        check_consistency(scene);
    } catch (const KeyError& error) {
        throw KeyError("quality", "at " + std::string(name_of(level)) + ", " + error.what());
    }
}

void fit_quality(Scene& scene, std::int64_t nodes) {
    if (!scene.quality || scene.quality->level != Quality::automatic) return;
    const QualitySpec asked = *scene.quality;
    const auto follows = [&](const SheetSpec& sheet) { return follows_quality(sheet, asked); };
    Quality chosen = Quality::medium;  // which has passed every check
    for (int level = static_cast<int>(Quality::highest);
         level >= 0 && std::ranges::any_of(scene.sheets, follows); --level) {
        Scene tried = scene;
        tried.quality = {static_cast<Quality>(level), asked.rescale};
        try {
            apply_quality(tried);
        } catch (const KeyError&) {
            continue;
        }
        chosen = static_cast<Quality>(level);
        if (weighed_nodes(tried) <= nodes) break;
    }
    scene.quality = {chosen, asked.rescale};
    apply_quality(scene);
}

schema::Key schema::quality_key(std::optional<QualitySpec>& quality) {
    Names<Quality> levels;
    for (const std::string_view name : quality_names)
        levels.emplace_back(name, static_cast<Quality>(levels.size()));
    return optional(quality, [&](QualitySpec& spec) {
        return group(
            "quality",
            {named("level", spec.level, levels,
                   "From coarse to fine; auto is the finest that suits the back end and cores."),
             flag("rescale", spec.rescale,
                  "Also coarsen or refine sheets that give their own resolution.")},
            "Chooses the resolution of simulated sheets that give none.", {.shorthand = "level"});
    });
}

// Under a `quality` it is written only if it was given, or a copy of the file would mean another
// scene.
schema::Key schema::yarns_per_span_key(SheetSpec& sheet, const Scene& scene) {
    const auto is_chosen = [&sheet, &scene] { return scene.quality && !sheet.yarns_given; };
    Key form = number("yarnsPerSpan", sheet.yarns_per_span, "yarns", {1, most_yarns_in_span},
                      "Warps and picks from one node to the next. Fewer make a finer grid.");
    return only_if(
        [&sheet, is_chosen] { return !sheet.is_paper() && !is_chosen(); }, "has no effect on paper",
        taken(
            std::move(form), [&sheet] { sheet.yarns_given = true; },
            [&sheet, is_chosen] { return is_chosen() ? Json() : Json(sheet.yarns_per_span); }));
}

}  // namespace tatter
