// Two fingertips on the cloth: a patch of nodes on springs to a hand.
#pragma once

#include <span>
#include <vector>

#include "math/archive.hpp"
#include "sheet/patch.hpp"
#include "solve/step.hpp"
#include "world/hand.hpp"

namespace tatter {

class Grip {
public:
    static constexpr double radius = 8e-3;        // m
    static constexpr double stiffness = 20e3;     // N/m
    static constexpr double longest_lead = 6e-3;  // m; with the above, a pull of 120 N

    Grip() = default;  // for an Archive to fill
    // The patch must not be empty.
    Grip(const Lattice& lattice, const Surface& surface, const std::vector<PatchNode>& patch,
         const GrabSpec& style, const Hand& hand);

    // Where the hand should be, from where it closed.
    void aim_at(const Vec3d& offset) { aim_ = offset; }
    const Vec3d& aim() const { return aim_; }

    // Moves the hand through a step, and then says where it wants each of its nodes.
    void advance(double step);
    solve::Target target(std::size_t index) const;
    // Takes the step's result for those nodes. Returns whether it lost any.
    bool observe(std::span<const solve::WatchedNode> watched, double step);

    std::size_t size() const { return points_.size(); }
    int node(std::size_t index) const { return points_[index].node; }
    double force() const { return force_; }  // N

    void keep(Archive& archive) {
        archive.keep(points_, hand_, aim_, lift_, age_, closure_, anchor_, patch_velocity_,
                     last_shift_, force_);
        Archive::check(!archive.loading() || (!points_.empty() && has_sound_doubles(hand_)));
    }

private:
    struct Point {
        int node = 0;
        double weight = 0;  // they sum to 1
        Vec3d taken_at;
        Vec3d pinch;  // its move as the pads close
        Vec3d position;

        bool is_sound() const { return are_sound(weight, taken_at, pinch, position); }
    };

    Vec3d shift_of(const Point& point) const {
        return point.position - point.taken_at - point.pinch * closure_;
    }
    Vec3d mean_shift() const;
    double present_stiffness() const;  // N/m, between advance and observe
    void normalise_weights();

    std::vector<Point> points_;
    Hand hand_;
    Vec3d aim_;
    double lift_ = 0;
    double age_ = 0;      // s
    double closure_ = 0;  // 0 to 1
    Vec3d anchor_;        // of the springs: the hand, held back to its lead
    Vec3d patch_velocity_;
    Vec3d last_shift_;
    double force_ = 0;
};

}  // namespace tatter
