// The pins, clamps, loads and frame of a simulated sheet.
#pragma once

#include <span>
#include <vector>

#include "math/archive.hpp"
#include "sheet/body.hpp"
#include "solve/step.hpp"
#include "world/report.hpp"

namespace tatter {

class Holds {
public:
    // The spec and the body must outlive it.
    Holds(const SheetSpec& spec, const Body& body);

    // From where the nodes are at `time`, they glide to where the scene holds them.
    void glide_from(const std::vector<Vec3f>& positions, double time);
    bool move_between(double from, double to) const;

    void ask(solve::Holding& holding, double end_time) const;
    // Takes its own from the front of `watched`.
    void observe(std::span<const solve::WatchedNode>& watched);

    void report(SheetReport& report) const;

    void keep(Archive& archive) {
        archive.keep_sized(reports_);
        archive.keep(astray_, glide_start_);
        Archive::check(!archive.loading() ||
                       (has_sound_doubles(reports_) &&
                        (astray_.empty() || astray_.size() == body_->pinned.size())));
    }

private:
    Vec3d offset(int hold, double time) const;

    const SheetSpec* spec_;
    const Body* body_;
    std::vector<HoldReport> reports_;  // pins, and then clamps
    std::vector<Vec3f> astray_;        // for each pinned node, as its glide began
    double glide_start_ = 0;
};

}  // namespace tatter
