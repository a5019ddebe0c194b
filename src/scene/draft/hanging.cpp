#include "scene/draft/hanging.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scene/draft/cloth.hpp"
#include "scene/draft/library.hpp"
#include "scene/load.hpp"
#include "scene/schema.hpp"

namespace tatter {
namespace {

constexpr double unset_side = 1e-3;  // m
constexpr double spans_across = 52;

double rounded(double value) {
    return std::round(value * 1e5) / 1e5;
}

Json rounded(std::vector<double> values) {
    for (double& value : values) value = rounded(value);
    return values;
}

Json scene_of(const Json& sheet) {
    return {{"tatter", 1}, {"sheets", Json::array({sheet})}};
}

// With the overrides of its size and its material.
SheetSpec bare_sheet(const Json& material, const std::string& name,
                     std::vector<std::string> overrides) {
    std::erase_if(overrides, [](std::string setting) {
        std::erase_if(setting,
                      [](char letter) { return letter == '[' || letter == ']' || letter == '.'; });
        return !setting.starts_with("sheets0size") && !setting.starts_with("sheets0material");
    });
    const Json sheet = {{"size", {unset_side, unset_side}}, {"material", material}};
    return parse_scene(scene_of(sheet).dump(), name, overrides).sheets[0];
}

// Large enough for the whole draft, for some hundreds of yarns, and to fall in folds.
void fit_to_pattern(SheetSpec& sheet) {
    constexpr double least_yarns = 260;
    constexpr double least_bending_lengths = 11;
    constexpr Pair aspects = {1, 1.25};  // width over height
    constexpr int most_in_span = 24;
    const MaterialSpec& material = sheet.material;
    const Pair spacing = {material.warp.spacing, material.weft.spacing};
    const Pair draft = {spacing[0] * static_cast<double>(material.weave.front().size()),
                        spacing[1] * static_cast<double>(material.weave.size())};
    // Peirce's: the scale of the cloth's folds.
    const double bending_length = std::cbrt(material.bending[0] / (9.81 * material.areal_density));
    const double least =
        max(least_yarns * max(spacing[0], spacing[1]), least_bending_lengths * bending_length);
    // A larger sheet would need more nodes, or have spans too long to follow its folds.
    const double longest_span = min(most_in_span * min(spacing[0], spacing[1]),
                                    max(0.42 * bending_length, max(spacing[0], spacing[1])));
    const double most = spans_across * longest_span;
    const double width = min(max(max(least, draft[0]), draft[1] * aspects[0]), most);
    const Pair size = {width, clamp(draft[1], width / aspects[1], width)};
    const double span = max(sheet.size[0] == unset_side ? size[0] : sheet.size[0],
                            sheet.size[1] == unset_side ? size[1] : sheet.size[1]) /
                        spans_across;
    for (int axis = 0; axis < 2; ++axis) {
        const int yarns =
            clamp(static_cast<int>(std::lround(span / spacing[axis])), 1, most_in_span);
        const double step = yarns * spacing[axis];
        sheet.yarns_per_span[axis] = yarns;
        if (sheet.size[axis] == unset_side)
            sheet.size[axis] = std::round(std::ceil(size[axis] / step) * step * 1e8) / 1e8;
    }
}

// The clips first slide together, which gathers the cloth. A hand pulls with 120 N, too little for
// sound cloth of coarse yarn, so they also tear it. It is a tongue tear: one half is drawn toward
// the viewer and the other away. Pulled apart in its plane, cloth would burst all over instead.
Json clips(const Pair& size, double beat) {
    // In shares of the width, outward from the middle.
    struct Clip {
        Pair sides;
        double gathered;
        double torn;
    };
    constexpr std::array<Clip, 2> half = {
        {{{0.11, 0.22}, -0.035, 0.045}, {{0.46, 0.51}, -0.115, -0.065}}};
    const double width = size[0];
    const double height = size[1];
    const double depth = 0.04 * min(width, height);
    Json pins = Json::array();
    for (const double side : {-1.0, 1.0}) {
        for (const Clip& clip : half) {
            const double across = side * width;
            const double gathered = clip.gathered * across;
            const Json path = {
                rounded({0.5, gathered, 0, 0}), rounded({1 + (0.25 * beat), gathered, 0, 0}),
                rounded({1 + (1.25 * beat), gathered + (0.06 * across), -0.2 * height,
                         side * 0.55 * height}),
                rounded({1 + (1.9 * beat),
                         std::lerp(gathered, clip.torn * across, min(1.0, 1.3 * height / width)), 0,
                         0})};
            const Pair x = {clip.sides[0] * across, clip.sides[1] * across};
            pins.push_back({{"rect", rounded({min(x[0], x[1]), (height / 2) - depth,
                                              max(x[0], x[1]), (height / 2) + depth})},
                            {"path", path}});
        }
    }
    return pins;
}

// White lamps, which together show a colour about as bright as the draft gives it.
Json lights(double width) {
    const auto lamp = [&](const Triple& way, double irradiance, double breadth) {
        return Json{{"position", rounded({way[0] * width, way[1] * width, way[2] * width})},
                    {"color", {1, 1, 1}},
                    {"irradiance", irradiance},
                    {"width", rounded(breadth * width)}};
    };
    return {{"key", lamp({-2.2, 1.6, 2.6}, 3.24, 1.2)},
            {"overhead", lamp({1.5, 0.8, 3}, 0.74, 2)},
            {"fill", {0.16, 0.16, 0.16}},
            {"background", {0.02, 0.02, 0.022}}};
}

std::string hung(const Json& material, const std::string& name,
                 const std::vector<std::string>& overrides) {
    SheetSpec sheet = bare_sheet(material, name, overrides);
    fit_to_pattern(sheet);
    const auto [width, height] = sheet.size;
    // In s. It grows as the period of a pendulum does.
    const double beat = clamp(1.5 * std::sqrt(height), 0.5, 1.5);
    const Json snip = {{"from", rounded({0, 0.51 * height})},
                       {"to", rounded({0, 0.3 * height})},
                       {"time", 1},
                       {"duration", rounded(0.2 * beat)}};
    Json scene = scene_of({{"size", sheet.size},
                           {"yarnsPerSpan", sheet.yarns_per_span},
                           {"material", material},
                           {"frame", {{"perturbation", rounded(0.002 * width)}}},
                           {"pins", clips(sheet.size, beat)},
                           {"cuts", Json::array({snip})}});
    scene["seconds"] = std::ceil(2 * (1 + (3.5 * beat))) / 2;
    // In some cloths a lip of the tear curls under a taut clip, and is slow to untangle.
    scene["solver"]["selfContact"] = false;
    scene["lights"] = lights(min(max(width, height), 40.0));
    return scene.dump();
}

}  // namespace

std::string hanging_scene(const std::string& draft, const std::vector<std::string>& overrides) {
    load_draft(draft);  // so that its mistakes are told as its own, and not as a scene's
    const Json material = {{"draft", locate_draft(draft, "")}};
    if (Json::parse(material.dump(-1, ' ', false, Json::error_handler_t::ignore)) != material)
        throw InputError(draft + ": a scene cannot name it, as its path is not UTF-8; rename it");
    return hung(material, draft, overrides);
}

std::string hanging_scene(const Draft& draft, const std::string& name,
                          const std::vector<std::string>& overrides) {
    const Scene scene;
    SheetSpec sheet;
    weave_draft(draft, sheet.material);
    return hung(schema::sheet_key(sheet, scene).value->write()["material"], name, overrides);
}

}  // namespace tatter
