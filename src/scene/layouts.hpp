// The options of a field's layouts, as files give them. Lengths are in FieldSpec::unit, unless they
// are shares of a sheet, and angles are in degrees.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "scene/tuples.hpp"
#include "shape/options.hpp"

namespace tatter {
struct LayoutType;
}

namespace tatter::layout {

struct Ring {
    std::optional<double> radius;  // without it 2.6, or as much more as the sheets need
    double tilt = 8;
    std::optional<int> tiers;  // without it one, unless that would take a far wider ring

    bool operator==(const Ring&) const = default;
};

struct Fan {
    double sweep = 72;
    double hinge = 1.15;  // half heights from a sheet's centre down to the pivot
    double lift = 0.012;
    double bow = 0.7;

    bool operator==(const Fan&) const = default;
};

struct Spread {
    double slip = 0.3;
    double angle = 28;
    double lift = 0.012;
    double bow = 0.6;
    double drift = 0.15;

    bool operator==(const Spread&) const = default;
};

struct Pile {
    double scatter = 0.22;
    double turn = 24;
    double lift = 0.011;
    double press = 0.85;
    int seed = 3;

    bool operator==(const Pile&) const = default;
};

struct Wall {
    double gap_x = 0.22;
    double gap_y = 0.3;
    double jitter = 0.25;
    double sag = 0.45;
    std::optional<int> columns;  // without it, as many as fill a wide picture

    bool operator==(const Wall&) const = default;
};

struct Spill {
    double spread_x = 2.4;
    double spread_y = 1.5;
    double depth = 1.6;
    double tumble = 0.5;
    double vary = 0.6;
    int seed = 7;

    bool operator==(const Spill&) const = default;
};

struct Sweep {
    int columns = 5;
    double gap = 0.22;
    double from = 0;
    double to = 1;

    bool operator==(const Sweep&) const = default;
};

struct Book {
    double spread = 55;
    double split = 0.5;
    double lift = 0.008;
    double gutter = 0.6;

    bool operator==(const Book&) const = default;
};

struct Accordion {
    double angle = 55;
    double slack = 0.15;

    bool operator==(const Accordion&) const = default;
};

struct Rack {
    double spacing = 0.82;  // widths of a sheet
    double lean = 16;
    double vary = 0.55;
    double sway = 0.35;
    int seed = 5;

    bool operator==(const Rack&) const = default;
};

// Even sheets stand to the left of the path and odd ones to its right, in pairs from its start.
struct Colonnade {
    std::vector<Pair> points = {{0, 9}, {0, -9}};  // x, z
    bool closed = false;
    double aisle = 2.4;    // clear between the ranks
    double breathe = 0.3;  // share by which the aisle widens, along its length
    double face = 55;      // 0 faces the path, and 90 those who come along it
    double twist = 22;     // the range of each sheet's own turn
    double margin = 0.05;  // share of an open path left empty at each end
    double rise = 0.28;    // the range of the sheets' scales
    double hover = 0;      // from the ground, at y = 0, to their feet
    double drape = 0.5;    // how much their biases differ
    int seed = 2;

    bool operator==(const Colonnade&) const = default;
};

// Stamps, row by row from the top left.
struct Sheet {
    int rows = 2;
    int columns = 5;
    double gutter = 0.08;
    std::optional<double> cell_width;  // without these, the paper's
    std::optional<double> cell_height;
    bool backing = true;
    double backing_margin = 0.12;

    bool operator==(const Sheet&) const = default;
};

// A host's (layout_type.hpp). Scene::extensions keeps it alive.
struct Custom {
    const LayoutType* type = nullptr;
    shape::CustomOptions options = {};

    bool operator==(const Custom&) const = default;
};

using Layout = std::variant<Ring, Fan, Spread, Pile, Wall, Spill, Sweep, Book, Accordion, Rack,
                            Colonnade, Sheet, Custom>;

}  // namespace tatter::layout
