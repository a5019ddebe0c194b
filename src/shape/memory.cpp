#include "shape/memory.hpp"

#include <algorithm>

#include "math/archive.hpp"
#include "shape/program.hpp"

namespace tatter::shape {
namespace {

constexpr double least_depth = 1;  // degrees; a shallower crease does not bend the sheet

Crease line_of(const Fold& fold) {
    return {fold.angle, fold.offset, fold.fold_angle};
}

// The place on the flat sheet, onward or back from `start`, that `earlier` takes to the line.
std::optional<Planar> source_of(const Crease& line, const Program& earlier, const Outline& outline,
                                Planar start) {
    const auto [x, y] = direction(line.angle);
    const Vec3d onward = {x, y, 0};
    constexpr int most_iterations = 12;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        const Point<double> point = earlier.map(flat_point(outline, start));
        const double miss = dot(point.position, onward) - line.offset;
        if (abs(miss) < 1e-9 * outline.page) {
            return start;
        }
        const double slope = dot((point.along_x * x) + (point.along_y * y), onward);
        if (slope < 1e-3) {
            break;
        }
        start = {start[0] - (x * miss / slope), start[1] - (y * miss / slope)};
    }
    return std::nullopt;
}

// A fold finds its line by position, so where earlier deformers have moved the paper, it bends
// other paper than lay there when flat. This is the line through two places that it does bend.
Crease on_flat_sheet(const Crease& line, const Program& earlier, const Outline& outline) {
    const auto [x, y] = direction(line.angle);
    const double reach = outline.span(line.angle + 90) / 4;
    const auto source = [&](double side) {
        return source_of(line, earlier, outline,
                         {(line.offset * x) - (side * y), (line.offset * y) + (side * x)});
    };
    const std::optional<Planar> from = source(-reach);
    const std::optional<Planar> to = source(reach);
    if (!from || !to) {
        return line;
    }
    const double angle = std::atan2((*from)[0] - (*to)[0], (*to)[1] - (*from)[1]) / radians(1);
    const auto [across_x, across_y] = direction(angle);
    return {angle, ((*from)[0] * across_x) + ((*from)[1] * across_y), line.depth};
}

}  // namespace

CreaseMemory::CreaseMemory(const std::vector<Crease>& creases, double set, const Outline& outline)
    : given_(creases), set_(set), outline_(outline) {
    gather();
}

void CreaseMemory::gather() {
    creases_.clear();
    for (const std::vector<Crease>* const list : {&given_, &learnt_}) {
        for (const Crease& crease : *list) {
            add(crease, creases_);
        }
    }
}

void CreaseMemory::take_over(const CreaseMemory& old) {
    const auto fit = [&](Crease& line) {
        line.offset *= outline_.span(line.angle) / old.outline_.span(line.angle);
    };
    learnt_ = old.learnt_;
    for (Crease& crease : learnt_) {
        fit(crease);
        crease.depth *= old.set_ > 0 ? set_ / old.set_ : 0;
    }
    watches_ = old.watches_;
    for (std::optional<Watch>& watch : watches_) {
        if (watch) fit(watch->line);
    }
    gather();
}

void CreaseMemory::keep(Archive& archive) {
    archive.keep(learnt_, watches_);
    Archive::check(has_sound_doubles(learnt_));
    for (const std::optional<Watch>& watch : watches_)
        Archive::check(!watch || has_sound_doubles(*watch));
    gather();
}

bool CreaseMemory::same_line(const Crease& a, const Crease& b) const {
    constexpr double angle_slack = 2;  // degrees
    const double offset_slack = 0.02 * outline_.page;
    const double turn = abs(std::remainder(a.angle - b.angle, 360));
    return (turn <= angle_slack && abs(a.offset - b.offset) <= offset_slack) ||
           (turn >= 180 - angle_slack && abs(a.offset + b.offset) <= offset_slack);
}

void CreaseMemory::add(const Crease& crease, std::vector<Crease>& to) const {
    const auto known =
        std::ranges::find_if(to, [&](const Crease& one) { return same_line(one, crease); });
    if (known == to.end()) {
        to.push_back(crease);
    } else if (abs(crease.depth) > abs(known->depth)) {
        known->depth = crease.depth;
    }
}

// It is the closing of a fold that creases paper, so one that travels at a fixed angle, like the
// bend where a roll meets the floor, leaves no trail.
void CreaseMemory::record(const Stack& stack) {
    constexpr double least_rise = 45;  // degrees
    constexpr double share_kept = 0.2;
    watches_.resize(stack.size());
    for (std::size_t i = 0; i < stack.size(); ++i) {
        const auto* const fold = std::get_if<Fold>(&stack[i]);
        std::optional<Watch>& watch = watches_[i];
        if (fold == nullptr) {
            watch.reset();
            continue;
        }
        const double closed = abs(fold->fold_angle);
        if (!watch || !same_line(watch->line, line_of(*fold))) {
            watch = Watch{line_of(*fold), closed, 0};
        }
        watch->lowest = min(watch->lowest, closed);
        if (const double rise = closed - watch->lowest; rise > watch->largest_rise) {
            watch->largest_rise = rise;
            const double depth = share_kept * set_ * fold->fold_angle;
            if (rise >= least_rise && abs(depth) >= least_depth) {
                add({watch->line.angle, watch->line.offset, depth}, learnt_);
                gather();
            }
        }
    }
}

CreasedStack CreaseMemory::apply(Stack stack, double time) const {
    Stack loose;
    struct Hinge {
        bool is_loose;
        std::size_t index;
        double depth;
    };
    std::vector<Hinge> hinges;
    for (const Crease& crease : creases_) {
        if (abs(crease.depth) < least_depth) {
            continue;
        }
        const auto held = std::ranges::find_if(stack, [&](const Deformer& deformer) {
            const auto* const fold = std::get_if<Fold>(&deformer);
            return fold != nullptr && same_line(line_of(*fold), crease);
        });
        if (held == stack.end()) {
            hinges.push_back({true, loose.size(), crease.depth});
            loose.emplace_back(Fold{crease.angle, crease.offset, crease.depth,
                                    crease_hinge * outline_.page, true});
            continue;
        }
        hinges.push_back({false, static_cast<std::size_t>(held - stack.begin()), crease.depth});
        double& angle = std::get<Fold>(*held).fold_angle;
        angle = abs(angle) < abs(crease.depth) ? crease.depth : angle;
    }
    stack.insert(stack.begin(), loose.begin(), loose.end());

    std::vector<Crease> marks;
    for (const Hinge& hinge : hinges) {
        const auto at = stack.begin() + hinge.index + (hinge.is_loose ? 0 : loose.size());
        const Fold& fold = std::get<Fold>(*at);
        marks.push_back(on_flat_sheet({fold.angle, fold.offset + (fold.radius / 2), hinge.depth},
                                      Program({stack.begin(), at}, outline_, time), outline_));
    }
    return {std::move(stack), std::move(marks)};
}

}  // namespace tatter::shape
