// The swinging cloth as a soft body of Jolt Physics. It is a module of its own, so that the program
// neither links to Jolt nor needs the AVX2 that Jolt is built for.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "bench/swinging_cloth.hpp"

namespace tatter::cli {

struct JoltSettings {
    enum class Shear : std::uint8_t { none, elastic, rigid };
    enum class Bend : std::uint8_t { none, distance, dihedral };
    enum class Tethers : std::uint8_t { none, euclidean, geodesic };  // long-range attachments

    int substeps = 1;  // in a frame
    Shear shear = Shear::none;
    Bend bend = Bend::none;
    Tethers tethers = Tethers::none;
    float tether_slack = 1;  // times their length at rest

    std::string text() const {
        constexpr std::array shears = {"no", "elastic", "rigid"};
        constexpr std::array bends = {"no", "distance", "dihedral"};
        constexpr std::array kinds = {"no", "Euclidean", "geodesic"};
        return std::to_string(substeps) + " substeps, " + shears[static_cast<int>(shear)] +
               " shear, " + bends[static_cast<int>(bend)] + " bending, " +
               kinds[static_cast<int>(tethers)] + " tethers" +
               (tether_slack > 1 ? " with slack" : "");
    }
};

// The caller owns it.
extern "C" [[gnu::visibility("default")]] SwingingCloth* tatter_new_jolt_cloth(
    int side, int threads, const JoltSettings* settings);

}  // namespace tatter::cli
