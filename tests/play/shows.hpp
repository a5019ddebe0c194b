// Small scenes that the tests of shows share.
#pragma once

#include <string>
#include <vector>

#include "play/show.hpp"
#include "world/actor.hpp"

namespace tatter::test {

using Settings = std::vector<std::string>;

// A worn panel in a frame, which a hand rips open from about 0.15 s to 0.35 s.
constexpr const char* ripped_cloth = R"({"tatter": 1, "gravity": [0, 0, -9.81], "sheets": [{
    "size": [0.1, 0.07], "wear": {"amount": 1},
    "frame": {"collar": 2, "compression": [0.025, -0.002], "shear": 0.06, "perturbation": 0.0025},
    "grabs": [{"at": [0.005, 0], "start": 0.05, "path": [[0.35, -0.08, 0, 0.04]], "release": 0.45}]
}]})";

constexpr const char* hanging_note = R"({"tatter": 1, "sheets": [{
    "size": [0.08, 0.1], "grid": [7, 9], "material": "printer",
    "pins": [{"rect": [-1, 0.05, 1, 1]}]
}]})";

constexpr const char* falling_note = R"({"tatter": 1, "air": {"density": 0}, "sheets": [{
    "size": [0.05, 0.05], "grid": [5, 5], "material": "printer", "rotation": [-90, 0, 0]
}]})";

constexpr const char* short_roll = R"({"sheet": {"width": 0.6, "height": 6},
    "physics": {"type": "strip", "tail": 0.5, "perforation": 0.6, "floor": 0.85}})";

inline SceneFile file_of(const char* text, const Settings& settings = {}) {
    return parse_file(text, {.name = "a", .overrides = settings});
}

inline SceneFile preset(const char* name, const Settings& settings = {}) {
    return load_file({.name = name, .overrides = settings});
}

struct Played : Show {
    explicit Played(SceneFile file) : Show(std::move(file), {.solver = {Backend::cpu, 1}}) {}

    void set(const std::string& setting) { Show::set({&setting, 1}); }
    Played& until(double time) {
        while (world().time() < time - 1e-9) step();
        return *this;
    }
    std::uint64_t hash() { return world().report().state_hash; }
    SheetReport sheet() {
        const Report report = world().report();
        return report.sheets.empty() ? SheetReport() : report.sheets[0];
    }
    Vec3d at(double x, double y) { return world().probe(0, {x, y}); }
    const PaperSurface& paper() {
        return *std::get<const PaperSurface*>(world().snapshot().sheets.at(0));
    }
};

}  // namespace tatter::test
