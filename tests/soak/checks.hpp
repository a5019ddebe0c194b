// What must hold after every call, judged from meshes and probes and not from the solver's flags.
#pragma once

#include <stdexcept>
#include <tatter/tatter.hpp>
#include <vector>

#include "abuse.hpp"
#include "plot.hpp"

namespace tatter::test {

class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Checker {
public:
    // Both must outlive it.
    Checker(const World& world, const Plot& plot);

    // Throws a Fault for all but a crossing. `solids` are where the colliders now are. What has
    // crossed may stay so, and is not found again.
    Crossing check(const std::vector<tt_vec3>& solids);
    void start_again() { tangled_ = false; }

private:
    void check_mass(int sheet) const;
    bool strip_crosses(int sheet) const;

    const World& world_;
    const Plot& plot_;
    std::vector<double> densities_;  // kg/m^2 at the start
    bool tangled_ = false;
};

}  // namespace tatter::test
