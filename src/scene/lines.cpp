#include "scene/lines.hpp"

#include <algorithm>
#include <cmath>

#include "scene/consistency.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

constexpr Range moment = {0, limits::seconds};
constexpr double shortest = 1e-9;  // m

Keys end_keys(Pair& from, Pair& to) {
    constexpr Range place = {-1000, 1000};
    return {
        required(number("from", from, "m", place,
                        "Where the line starts, in sheet coordinates. It may be off the sheet.")),
        required(number("to", to, "m", place, "Where it ends.")),
    };
}

// Clips the line to the sheet, one axis at a time.
bool touches(const SheetSpec& sheet, const Pair& from, const Pair& to) {
    Pair inside = {0, 1};
    for (int axis = 0; axis < 2; ++axis) {
        const double half = sheet.size[axis] / 2;
        const double travel = to[axis] - from[axis];
        if (travel == 0) {
            if (std::abs(from[axis]) > half) return false;
            continue;
        }
        const double middle = -from[axis] / travel;
        inside = {std::max(inside[0], middle - std::abs(half / travel)),
                  std::min(inside[1], middle + std::abs(half / travel))};
    }
    return inside[0] <= inside[1] || lies_on(sheet, from) || lies_on(sheet, to);
}

template <class Line>
void check_each(const SheetSpec& sheet, const std::vector<Line>& lines, const std::string& path) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Line& line = lines[i];
        if (std::hypot(line.to[0] - line.from[0], line.to[1] - line.from[1]) < shortest)
            throw KeyError(path_to(path_to(path, i), "to"), "must differ from `from`");
        if (!touches(sheet, line.from, line.to))
            throw KeyError(path_to(path, i),
                           "must cross the sheet, which has " + extent_text(sheet));
    }
}

}  // namespace

Keys cut_keys(CutSpec& cut) {
    return end_keys(cut.from, cut.to) +
           Keys{
               number("time", &cut.time, "s", moment, "When the cut starts."),
               number("duration", &cut.duration, "s", moment,
                      "Time that the blade takes from one end to the other; 0 cuts all at once."),
           };
}

Keys score_keys(ScoreSpec& score) {
    return end_keys(score.from, score.to) +
           Keys{
               number("time", &score.time, "s", moment, "When the line is scored."),
               number("angle", &score.angle, "degrees", {-180, 180},
                      "The fold that is left in it. Above 0 the front is the valley."),
           };
}

Keys perforation_keys(PerforationLine& line) {
    return end_keys(line.from, line.to) +
           Keys{
               number("hold", &line.hold, "", {0.01, 1}, "Share of the line that is still paper."),
               number("pitch", &line.pitch, "m", {1e-4, 1}, "Distance from one slit to the next."),
           };
}

void check_lines(const SheetSpec& sheet, const std::string& path) {
    check_each(sheet, sheet.cuts, path_to(path, "cuts"));
    check_each(sheet, sheet.scores, path_to(path, "scores"));
    check_each(sheet, sheet.perforations, path_to(path, "perforations"));
}

}  // namespace tatter::schema
