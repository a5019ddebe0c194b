// Usage: jolt_search SIDE
// Finds the settings with which Jolt swings the cloth in the least time and within the allowed
// stretch: first among those that resist shear and bending, and then among all.
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "bench/jolt/jolt_cloth.hpp"
#include "host.hpp"

namespace tatter::cli {
namespace {

std::unique_ptr<SwingingCloth> make(int side, const JoltSettings& settings) {
    return std::unique_ptr<SwingingCloth>(tatter_new_jolt_cloth(side, 1, &settings));
}

bool passes(int side, const JoltSettings& settings) {
    const auto cloth = make(side, settings);
    SwingGauge gauge(side);
    for (int frame = 0; frame < swing::frames && !gauge.has_failed(); ++frame) {
        cloth->advance_frame();
        gauge.observe(*cloth);
    }
    return !gauge.has_failed();
}

double substep_ms(int side, JoltSettings settings) {
    settings.substeps = side;
    const auto cloth = make(side, settings);
    double least = HUGE_VAL;
    for (int frame = 0; frame < 5; ++frame)
        least = std::min(least, processor_ms([&] { cloth->advance_frame(); }));
    return least / side;
}

// Bisects for the fewest substeps, to within 4%, among those that would beat the best so far.
void try_to_beat(int side, JoltSettings settings, double& best_ms) {
    const double each = substep_ms(side, settings);
    int enough = static_cast<int>(std::min(best_ms / each, 1.5 * side));
    settings.substeps = enough;
    if (enough == 0 || !passes(side, settings)) {
        std::printf("too stretched: %s\n", settings.text().c_str());
        return;
    }
    for (int too_few = 0; enough - too_few > std::max(1, enough / 25);) {
        settings.substeps = (too_few + enough) / 2;
        (passes(side, settings) ? enough : too_few) = settings.substeps;
    }
    settings.substeps = enough;
    best_ms = enough * each;
    std::printf("%6.2f ms a frame: %s\n", best_ms, settings.text().c_str());
}

void search(int side) {
    using enum JoltSettings::Tethers;
    using Shear = JoltSettings::Shear;
    using Bend = JoltSettings::Bend;
    double best_ms = HUGE_VAL;
    const auto try_tethers = [&](Shear shear, Bend bend) {
        for (const auto tethers : {euclidean, geodesic, none})
            try_to_beat(side, {1, shear, bend, tethers}, best_ms);
        try_to_beat(side, {1, shear, bend, euclidean, 1.005f}, best_ms);
    };
    for (const Bend bend : {Bend::distance, Bend::dihedral}) {
        for (const Shear shear : {Shear::elastic, Shear::rigid}) try_tethers(shear, bend);
    }
    for (const Shear shear : {Shear::none, Shear::elastic, Shear::rigid})
        try_tethers(shear, Bend::none);
}

}  // namespace
}  // namespace tatter::cli

int main(int count, char** words) {
    const long side = count == 2 ? std::strtol(words[1], nullptr, 10) : 0;
    if (side < 2 || side > 1000) {
        std::fputs("Usage: jolt_search SIDE, with 2 to 1000 nodes along a side\n", stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    tatter::cli::search(static_cast<int>(side));
}
