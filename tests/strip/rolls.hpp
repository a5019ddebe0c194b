// The rolls that the strip's tests use, and a way to run them.
#pragma once

#include <cmath>
#include <functional>

#include "scene/load.hpp"
#include "world/rolled_paper.hpp"

namespace tatter::test {

constexpr double unit = 0.21;

// The preset as a `.paper` file has it, with no feed.
inline Scene toilet_roll() {
    Scene scene = load_scene("toilet-roll");
    scene.sheets[0].strip->feed.clear();
    return scene;
}

// Paper 0.1 mm thick on a tube of 20 mm, in metres and real gravity.
inline Scene real_roll(double length) {
    Scene scene;
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.size = {0.1, length};
    sheet.material.stock = Stock::printer;
    sheet.material.areal_density = 0.035;
    sheet.strip = StripSpec{
        .feed = {}, .layer = 1e-4, .core = 0.02, .tail = 0, .perforation = 0.11, .floor = 0.2};
    return scene;
}

inline StripSpec& dials(Scene& scene) {
    return *scene.sheets[0].strip;
}

// A grab on the tip that moves steadily by an offset in units, and lets go a moment later.
inline void pull_tip(Scene& scene, double seconds, double up, double forward) {
    SheetSpec& sheet = scene.sheets[0];
    sheet.grabs.push_back({.at = {0, -sheet.size[1] / 2},
                           .path = {{seconds, 0, up * sheet.unit, forward * sheet.unit}},
                           .release = seconds + 0.1});
}

class Rig {
public:
    explicit Rig(Scene scene) : scene_(std::move(scene)), paper(scene_, scene_.sheets[0]) {}

    void run(double seconds, const std::function<void()>& after_step = {}) {
        for (long left = std::lround(seconds / scene_.timestep); left > 0; --left) {
            paper.step(time());
            ++steps_;
            if (after_step) after_step();
        }
    }
    double time() const { return steps_ * scene_.timestep; }
    // In the sheet's unit.
    double paid() const { return paper.strip().roll().paid() / scene_.sheets[0].unit; }
    const PaperSurface& surface() { return *std::get<const PaperSurface*>(paper.view()); }

private:
    Scene scene_;
    int steps_ = 0;

public:
    RolledPaper paper;
};

}  // namespace tatter::test
