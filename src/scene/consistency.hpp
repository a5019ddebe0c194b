// Rules that tie several keys of a scene together.
#pragma once

#include <cstdint>

#include "scene/scene.hpp"

namespace tatter {

// Throws a KeyError for the first rule broken. Each key must already be within its own range.
void check_consistency(const Scene& scene);
void check_sheet(const SheetSpec& sheet, const std::string& path);

// The rules of a strip, for either format. `length` is in the sheet's unit.
void check_strip_is_unshaped(const shape::ShapeSpec& shape, const std::string& path);
void check_strip_length(const StripSpec& strip, double length, double panels,
                        const std::string& path);

// Whether the solver moves the sheet. A strip has a simulation of its own.
inline bool is_simulated(const SheetSpec& sheet) {
    return !sheet.is_paper() || (sheet.simulate && !sheet.strip);
}

// Whether a point in sheet coordinates lies on the sheet, edges included.
bool lies_on(const SheetSpec& sheet, const Pair& at);

// "x from -0.31 to 0.31 m and y from -0.2 to 0.2 m".
std::string extent_text(const SheetSpec& sheet);

// What sheets take of a scene's limits.
struct Bulk {
    std::int64_t nodes = 0;
    std::int64_t crossings = 0;

    // The sheet must have been checked.
    static Bulk of(const SheetSpec& sheet);
    void add(const Bulk& more) { *this = {nodes + more.nodes, crossings + more.crossings}; }
    // `when` ends "needs so many nodes ...".
    void check(const std::string& when) const;
};

}  // namespace tatter
