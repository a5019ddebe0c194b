// A field as plain data: many sheets of a few papers, placed by a layout and not simulated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/layouts.hpp"
#include "scene/scene.hpp"

namespace tatter {

namespace limits {
constexpr int field_version = 1;
constexpr int field_sheets = 20'000;
constexpr std::size_t field_papers = 64;  // that differ
}  // namespace limits

struct FieldSheet {
    int paper = 0;                                // in FieldSpec::papers
    std::shared_ptr<const Content> content = {};  // null is the paper's own
    std::optional<double> aspect = {};            // width over height; without it, the paper's
    double bias = 1;                              // multiplies the layout's
};

struct FieldMotion {
    enum class Driver : std::uint8_t { autoplay, drag, none };

    Driver driver = Driver::autoplay;
    double speed = 0.5;  // the phase gains 0.02 times this many turns a second
    double phase = 0;    // turns, added to what the driver gives
    double desync = 4;   // s by which the sheets' own clocks may differ
};

struct FieldEntrance {
    enum class Type : std::uint8_t { rise, scatter, none };

    Type type = Type::rise;
    double stagger = 0.06;  // s from one sheet to the next
    double duration = 0.9;  // s for each
};

// The keys from which a file's papers and sheets are made.
struct FieldSource {
    struct Entry {
        std::string paper;  // JSON, or empty for the field's
        std::optional<Content> content;
        std::optional<double> aspect;
        double bias = 1;
    };

    std::string paper = "{}";  // JSON
    std::vector<Entry> sheets;
    std::vector<std::string> images;  // pictures, and folders of them
    bool keep_aspect = true;

    // What read_maps has found out about each picture, which need not be found again.
    struct Measure {
        double aspect = 1;
        std::string problem;  // why it cannot be read, and so is left out
    };
    std::shared_ptr<const std::map<std::string, Measure>> measures;
};

struct FieldSpec {
    std::vector<SheetSpec> papers;   // posed paper; their positions and rotations are not used
    std::vector<FieldSheet> sheets;  // at least one; they repeat in turn up to the count
    std::optional<int> count;        // without it, see count_of
    layout::Layout layout;
    FieldMotion motion;
    FieldEntrance entrance;
    double blend = 0.9;              // s that a change of layout takes
    double unit = shape::page_unit;  // m in a unit of the layout's lengths
    Triple position = {0, 0, 0};     // m
    Triple rotation = {0, 0, 0};     // degrees, as a sheet's
    int resolution = 1024;           // a picture has at most the square of this many pixels
    FieldSource source;

    const FieldSheet& sheet(std::size_t index) const { return sheets[index % sheets.size()]; }
};

// The given count. Without one, a sheet of stamps is full, listed sheets and pictures are each
// shown once, and a paper alone twelve times.
int count_of(const FieldSpec& field);

// In metres. A sheet with an aspect of its own keeps its paper's area, but grows no longer.
Pair size_of(const FieldSheet& sheet, const SheetSpec& paper);

// One of the field's sheets by itself: its paper, with its own size and content.
SheetSpec sheet_of(const FieldSpec& field, std::size_t index);

}  // namespace tatter
