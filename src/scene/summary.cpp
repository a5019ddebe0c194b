#include "scene/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "scene/consistency.hpp"
#include "scene/field_spec.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

std::string counted(std::size_t count, const std::string& thing) {
    return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
}

std::string size_text(const Pair& size) {
    const bool small = size[0] < 1 && size[1] < 1;
    const auto side = [&](int axis) {
        return number_text(std::round(size[axis] * 1000) / (small ? 1 : 1000));
    };
    return side(0) + " x " + side(1) + (small ? " mm" : " m");
}

std::string material_text(const SheetSpec& sheet) {
    const std::string& base = sheet.material.base;
    if (sheet.is_paper()) return base.ends_with("paper") ? base : base + " paper";
    if (sheet.material.draft.empty()) return base;
    return "cloth woven as " + excerpt(std::filesystem::path(sheet.material.draft).stem().string());
}

std::string content_text(const Subject& subject) {
    // In the order of `Subject`.
    constexpr std::array<const char*, 5> things = {"", "a picture", "text", "a card", "a receipt"};
    if (std::holds_alternative<BlankContent>(subject)) return "";
    std::string words;
    if (const auto* const text = std::get_if<TextContent>(&subject)) words = text->text;
    if (const auto* const card = std::get_if<CardContent>(&subject)) words = card->title;
    if (const auto* const image = std::get_if<ImageContent>(&subject)) {
        words = image->alt.value_or("");
    }
    std::ranges::replace(words, '\n', ' ');
    const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
    words.erase(std::unique(words.begin(), words.end(), both_spaces), words.end());
    return std::string(", showing ") + things[subject.index()] +
           (words.empty() ? "" : " (" + excerpt(words) + ")");
}

// `keys` are the sheet's own, which have the names of its behavior and its deformers.
std::string sheet_text(const SheetSpec& sheet, const Json& keys) {
    std::vector<std::string> parts = {"sheet of " + material_text(sheet) + ", " +
                                      size_text(sheet.size) +
                                      content_text(sheet.content.front.subject)};
    if (sheet.strip) parts.emplace_back("wound on a roll");
    if (is_simulated(sheet)) {
        parts.emplace_back(sheet.frame.collar > 0                       ? "held in a frame"
                           : sheet.pins.empty() && sheet.clamps.empty() ? "loose"
                                                                        : "pinned");
    }
    if (sheet.shape.deformers && !sheet.shape.deformers->empty()) {
        std::vector<std::string> types;
        for (const Json& entry : keys.at("deformers")) types.push_back(entry.at("type"));
        parts.push_back("shaped by " + joined(types, " and "));
    } else if (sheet.shape.behavior && !sheet.shape.deformers) {
        parts.push_back("playing " + keys.at("behavior").at("type").get<std::string>());
    }
    if (!sheet.grabs.empty()) parts.push_back("pulled by " + counted(sheet.grabs.size(), "hand"));
    return joined(parts);
}

}  // namespace

std::string summary_of(const SceneFile& file) {
    const Scene& scene = file.scene;
    const Json& keys = *file.full;
    std::vector<std::string> parts;
    if (scene.stage) parts.emplace_back("a stage to walk through");
    if (scene.field && !scene.stage)
        parts.push_back("a field of " + counted(count_of(*scene.field), "sheet"));
    if (!scene.sheets.empty()) {
        const std::size_t count = scene.sheets.size();
        parts.push_back(
            (count == 1 ? "a " : counted(count, "sheet") + ", of which the first is a ") +
            sheet_text(scene.sheets[0],
                       file.format == Format::paper ? keys : keys.at("sheets").at(0)));
    }
    const Triple& wind = scene.air.wind;
    if (const double speed = std::hypot(wind[0], wind[1], wind[2]); speed > 0) {
        parts.push_back("in a wind of " + number_text(std::round(10 * speed) / 10) + " m/s");
    }
    std::string line = joined(parts) + ".";
    if (line[0] == 'a') line[0] = 'A';
    return line;
}

}  // namespace tatter
