#include "strip/system.hpp"

namespace tatter::strip {
namespace {

constexpr int most_iterations = 40;
constexpr double enough_reduction = 1e-2;  // of the energy that the first iteration leaves

Mat2 symmetric_inverse(const Mat2& a) {
    const double off = (a.x.y + a.y.x) / 2;
    return Mat2{{a.y.y, -off}, {-off, a.x.x}} * (1 / (a.x.x * a.y.y - off * off));
}

Vec2 transposed_times(const Mat2& a, Vec2 v) {
    return {dot(a.x, v), dot(a.y, v)};
}

}  // namespace

void System::clear(int nodes) {
    rows_.assign(nodes, {});
    bridges_.clear();
}

void System::push(Spot spot, Vec2 force, const Mat2& stiffness) {
    const double near = 1 - spot.share;
    Row& first = rows_[spot.segment];
    Row& second = rows_[spot.segment + 1];
    first.force += force * near;
    first.self += stiffness * square(near);
    second.force += force * spot.share;
    second.self += stiffness * square(spot.share);
    second.previous += stiffness * (near * spot.share);
}

void System::push_apart(int node, Spot spot, Vec2 force, const Mat2& stiffness) {
    rows_[node].force += force;
    rows_[node].self += stiffness;
    push(spot, -force, stiffness);
    bridges_.push_back({node, spot, stiffness});
}

// L D L^T in place: `self` becomes the inverse of D, and the other two blocks become L.
void System::factor() {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        if (i >= 2) {
            const Mat2 lower = row.second * rows_[i - 2].self;
            row.previous -= row.second * transposed(rows_[i - 1].previous);
            row.self -= lower * transposed(row.second);
            row.second = lower;
        }
        if (i >= 1) {
            const Mat2 lower = row.previous * rows_[i - 1].self;
            row.self -= lower * transposed(row.previous);
            row.previous = lower;
        }
        row.self = symmetric_inverse(row.self);
    }
}

// The rows' forces are the residual. Returns its product with the band's answer.
double System::precondition() {
    Vec2 last;
    Vec2 before;
    double energy = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        const Vec2 here = row.force - row.second * before - row.previous * last;
        eased_[i] = row.self * here;
        energy += dot(here, eased_[i]);
        before = last;
        last = here;
    }
    last = before = {};
    for (std::size_t i = rows_.size(); i-- > 0;) {
        const Vec2 here = eased_[i] - last;
        eased_[i] = here;
        last = before + transposed_times(rows_[i].previous, here);
        before = transposed_times(rows_[i].second, here);
    }
    return energy;
}

const std::vector<Vec2>& System::solve(double negligible) {
    const std::size_t count = rows_.size();
    eased_.resize(count);
    factor();
    double energy = precondition();
    if (bridges_.empty()) return eased_;

    product_.resize(count);
    for (auto* vector : {&solution_, &direction_, &banded_}) vector->assign(count, {});
    double kept = 0;
    for (int iteration = 0; iteration < most_iterations && energy > 0; ++iteration) {
        // The band times its own answer is the residual, so only the bridges need multiplying.
        double curvature = 0;
        for (std::size_t i = 0; i < count; ++i) {
            direction_[i] = eased_[i] + direction_[i] * kept;
            product_[i] = banded_[i] = rows_[i].force + banded_[i] * kept;
            curvature += dot(direction_[i], banded_[i]);
        }
        for (const auto& [node, spot, stiffness] : bridges_) {
            const Vec2 other =
                mix(direction_[spot.segment], direction_[spot.segment + 1], spot.share);
            const Vec2 pull = stiffness * direction_[node];
            product_[node] -= stiffness * other;
            product_[spot.segment] -= pull * (1 - spot.share);
            product_[spot.segment + 1] -= pull * spot.share;
            curvature -= 2 * dot(pull, other);
        }
        if (!(curvature > 0)) break;
        const double stride = energy / curvature;
        for (std::size_t i = 0; i < count; ++i) {
            solution_[i] += direction_[i] * stride;
            rows_[i].force -= product_[i] * stride;
        }
        const double left = precondition();
        if (iteration == 0) negligible = max(negligible, left * enough_reduction);
        if (left <= negligible) break;
        kept = left / energy;
        energy = left;
    }
    return solution_;
}

}  // namespace tatter::strip
