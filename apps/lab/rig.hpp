// What an experiment has to work with at one setting: it starts scenes, and notes readings.
#pragma once

#include <span>

#include "lab/lab.hpp"
#include "world/world.hpp"

namespace tatter::lab {

class Rig {
public:
    Rig(const Plan& plan, std::span<const Setting> settings, std::size_t index, Findings& findings)
        : plan_(plan), settings_(settings), index_(index), findings_(findings) {}

    const Plan& plan() const { return plan_; }
    bool is_first_setting() const { return index_ == 0; }
    bool fine() const { return settings_[index_].fine; }
    // How many times finer than the coarse one the grid is to be.
    int refinement() const { return fine() ? 2 : 1; }
    // For cloth: the usual, or about half.
    std::array<int, 2> yarns_per_span() const {
        return fine() ? std::array{5, 3} : std::array{9, 6};
    }

    // The scene is written as a file and read back, so nothing runs that a user could not.
    World start(const std::string& name, Scene scene) const;

    void note(const std::string& name, const std::string& unit, const Aim& aim, double measured);

private:
    const Plan& plan_;
    std::span<const Setting> settings_;
    std::size_t index_;
    Findings& findings_;
};

}  // namespace tatter::lab
