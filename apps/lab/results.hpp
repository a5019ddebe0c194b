// What the lab measures, and what it should have found.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace tatter::lab {

// Stands for a figure that a run did not get far enough to give. It meets no aim.
inline constexpr double not_found = std::numeric_limits<double>::quiet_NaN();

struct Aim {
    static constexpr double endless = std::numeric_limits<double>::infinity();

    std::optional<double> exact;
    double low = -endless;
    double high = endless;

    static Aim within(double share, double of) { return {of, of * (1 - share), of * (1 + share)}; }
    static Aim between(double low, double high) { return {{}, low, high}; }
    static Aim at_most(double high) { return {{}, -endless, high}; }
    static Aim at_least(double low) { return {{}, low, endless}; }

    bool met_by(double value) const { return value >= low && value <= high; }
};

struct Setting {
    bool fine = false;  // the grid with about half the spacing
    int rate = 120;     // steps in a second
};

struct Reading {
    std::string name;
    std::string unit;
    Aim aim;
    std::vector<std::optional<double>> measured;  // for each setting at which it was taken

    bool passed() const {
        return std::ranges::all_of(measured, [&](const std::optional<double>& value) {
            return !value || aim.met_by(*value);
        });
    }
};

struct Findings {
    std::string experiment;
    std::string title;
    bool gated = true;  // or else its aims are too uncertain to pass or fail by
    std::vector<Reading> readings;
    double seconds = 0;  // of processor time
};

struct Results {
    std::vector<Setting> settings;
    std::vector<std::string> overrides;
    std::vector<Findings> findings;
};

}  // namespace tatter::lab
