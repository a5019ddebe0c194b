#include "scene/weave_keys.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <numeric>

#include "scene/color.hpp"
#include "scene/derived.hpp"
#include "scene/draft/cloth.hpp"
#include "scene/draft/library.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

void check_interlacing(const std::vector<std::string>& rows) {
    const auto check_yarn = [&](const std::string& bits, const char* family, std::size_t index) {
        if (bits.find_first_not_of(bits.front()) == std::string::npos) {
            throw InputError(
                family + std::to_string(index) +
                " never changes face; each row and each column needs both a 0 and a 1");
        }
    };
    for (std::size_t pick = 0; pick < rows.size(); ++pick) check_yarn(rows[pick], "pick ", pick);
    for (std::size_t end = 0; end < rows.front().size(); ++end) {
        std::string column;
        for (const std::string& row : rows) column += row[end];
        check_yarn(column, "warp ", end);
    }
}

Key dye_key(Dye& dye) {
    return derived<std::string>(
        [](std::string& given) { return color("", given, ""); },
        [&dye](const std::string& given) {
            const Color parsed = parse_color(given).value_or(Color());
            const auto level = [](float share) {
                return static_cast<std::uint8_t>(std::lround(255 * share));
            };
            dye = {level(parsed.red), level(parsed.green), level(parsed.blue)};
        },
        [&dye] {
            std::array<char, 8> hex = {};
            std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", dye[0], dye[1], dye[2]);
            return Json(std::string(hex.data()));
        });
}

// The threads after which pattern, colours and sizes all start again.
std::int64_t repeat_of(std::size_t lines, const ThreadsSpec& threads, const std::string& path) {
    std::size_t repeat = lines;
    for (const std::size_t count : {threads.colors.size(), threads.sizes.size()})
        repeat = std::lcm(repeat, std::max<std::size_t>(count, 1));
    if (repeat > limits::weave_repeat) {
        throw KeyError(path,
                       "its colours, its sizes and the drawdown start again together only after " +
                           count_text(static_cast<std::int64_t>(repeat)) +
                           " threads, and the limit is " + count_text(limits::weave_repeat));
    }
    return static_cast<std::int64_t>(repeat);
}

}  // namespace

Key draft_key(MaterialSpec& material, const std::string& folder) {
    const auto warnings = std::make_shared<std::vector<std::string>>();
    const auto take = [&material, &folder, warnings](const std::string& name) {
        if (material.stock) return;
        material.draft = locate_draft(name, folder);
        const Draft draft = load_draft(material.draft);
        weave_draft(draft, material);
        *warnings = draft.warnings;
    };
    return warning_of(
        warnings,
        source("draft", material.draft, "a built-in draft or the path of a .wif file", take,
               "A [draft](weaves.md) that supplies the drawdown, the colours, the sizes of the "
               "yarns and what follows from them."));
}

Keys drawdown_keys(MaterialSpec& material) {
    using Rows = std::vector<std::string>;
    Key weave = derived<Rows>(
        [](Rows& rows) {
            return bit_table(
                "weave", rows,
                "Sets `drawdown`, from the bottom left. Every yarn in it must change face.");
        },
        [&material](const Rows& rows) {
            check_interlacing(rows);
            material.weave = rows;
            material.first_corner = MaterialSpec().first_corner;
        },
        [] { return Json(); });
    weave.optional = true;
    return {
        bit_table("drawdown", material.weave,
                  "One repeat: a string for each pick, a digit for each end from end 1, and 1 "
                  "where the warp is on top."),
        weave,
        choice(
            "firstCorner", material.first_corner,
            {"bottom-left", "bottom-right", "top-left", "top-right"},
            [&material](const std::string& corner) { material.first_corner = corner; },
            "Where end 1 meets pick 1, seen from the front. A draft starts at the top right."),
    };
}

Keys thread_keys(ThreadsSpec& threads) {
    const auto size = [](double& value) { return number("", &value, "", {0.1, 10}, ""); };
    return {
        list("colors", values(threads.colors, dye_key), 0, limits::weave_repeat,
             "The colour of each thread from thread 1, over and over. With none, that of denim."),
        list("sizes", values(threads.sizes, size), 0, limits::weave_repeat,
             "Multiplies the width and the height of each thread, over and over. Its stiffness and "
             "strength go as the square."),
    };
}

Key wear_image_key(WearSpec& wear, const std::string& folder) {
    return picture("image", wear.image, folder,
                   "A greyscale picture that takes the place of the zone: white is worn. With it, "
                   "`amount` is 1 unless given.",
                   [&wear] { wear.amount = 1; });
}

void check_woven(const SheetSpec& sheet, const std::string& path) {
    const MaterialSpec& material = sheet.material;
    const std::int64_t crossings =
        repeat_of(material.weave.front().size(), material.warp_threads,
                  path_to(path, "material.warp")) *
        repeat_of(material.weave.size(), material.weft_threads, path_to(path, "material.weft"));
    if (crossings > limits::weave_crossings) {
        throw KeyError(path_to(path, "material.drawdown"),
                       "has " + count_text(crossings) +
                           " crossings in a repeat of pattern and threads, and the limit is " +
                           count_text(limits::weave_crossings));
    }
    if (const Rect& rect = sheet.wear.rect;
        rect != Rect() && (rect[0] >= rect[2] || rect[1] >= rect[3]))
        throw KeyError(path_to(path, "wear.rect"),
                       "must be x0, y0, x1, y1 with x0 < x1 and y0 < y1");
}

}  // namespace tatter::schema
