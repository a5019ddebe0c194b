// The unknowns are the links' directions t, so the rod cannot stretch. Per unit of linear density,
// with links of length l and n of them, Lagrange's equations are
//   sum_j M_ij (t_j'' + drag t_j') + b_i (root'' + drag root' - gravity) + dE/dt_i = along t_i,
// where b_i = l^2 (n - i - 1/2), M_ij = l b_max(i,j) less l^3 / 6 on the diagonal, and E is the
// energy of bending.
#include "sheet/fray/tail.hpp"

#include <cmath>

namespace tatter::fray {
namespace {

constexpr float bdf_gain = 1.5f * Tail::rate;  // a rate's derivative by the new value
constexpr float largest_turn = 0.6f;           // radians in one iteration
constexpr float calm_move = 2e-6f;             // m of the tip in a step

constexpr int most_unknowns = 2 * most_links;
using Vector = std::array<float, most_unknowns>;

// Solves in place, from the lower triangle of a positive definite matrix.
void solve(std::array<Vector, most_unknowns>& matrix, Vector& values, int size) {
    for (int i = 0; i < size; ++i) {
        for (int j = 0; j <= i; ++j) {
            float sum = matrix[i][j];
            for (int k = 0; k < j; ++k) sum -= matrix[i][k] * matrix[j][k];
            // The diagonal keeps its reciprocal.
            matrix[i][j] = j < i ? sum * matrix[j][j] : 1 / std::sqrt(max(sum, 1e-30f));
        }
        for (int k = 0; k < i; ++k) values[i] -= matrix[i][k] * values[k];
        values[i] *= matrix[i][i];
    }
    for (int i = size - 1; i >= 0; --i) {
        for (int k = i + 1; k < size; ++k) values[i] -= matrix[k][i] * values[k];
        values[i] *= matrix[i][i];
    }
}

// The equations of one step, in which each t'' + drag t' is `inertia` t + `known`.
struct Balance {
    const TailSpec& spec;
    Directions rest;
    Vec3f load;  // root'' + drag root' - gravity
    float inertia = 0;
    Directions known = {};

    float link() const { return spec.length / static_cast<float>(spec.links); }
    float lever(int i) const {
        return square(link()) * (static_cast<float>(spec.links - i) - 0.5f);
    }
    float mass(int i, int j) const {
        return link() * (lever(max(i, j)) - (i == j ? square(link()) / 6 : 0));
    }
    // Of the joint before a link. The first has half a link to bend in.
    float spring(int i) const {
        return i == spec.links ? 0 : (i == 0 ? 2 : 1) * spec.stiffness / link();
    }

    Vec3f gradient(const Directions& t, int i) const {
        const Vec3f strain = t[i] - rest[i];
        Vec3f sum =
            (load * lever(i)) + ((i > 0 ? strain - (t[i - 1] - rest[i - 1]) : strain) * spring(i));
        if (i + 1 < spec.links) sum += (strain - (t[i + 1] - rest[i + 1])) * spring(i + 1);
        for (int j = 0; j < spec.links; ++j) sum += ((t[j] * inertia) + known[j]) * mass(i, j);
        return sum;
    }

    // One iteration of Newton's method on the unit spheres. Returns the largest turn.
    float improve(Directions& t) const {
        std::array<Vec3f, most_unknowns> turns;
        std::array<Vector, most_unknowns> matrix;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        Vector values = {};
        for (int i = 0; i < spec.links; ++i) {
            const int row = 2 * i;
            turns[row] =
                normalized(cross(t[i], abs(t[i].x) < 0.6f ? Vec3f{1, 0, 0} : Vec3f{0, 1, 0}));
            turns[row + 1] = cross(t[i], turns[row]);
            const Vec3f slope = gradient(t, i);
            const float tension = positive_part(-dot(slope, t[i]));
            for (int j = 0; j <= i; ++j) {
                const float bending = j == i       ? spring(i) + spring(i + 1) + tension
                                      : j == i - 1 ? -spring(i)
                                                   : 0;
                const float coupling = (inertia * mass(i, j)) + bending;
                for (int k = 0; k < 4; ++k) {
                    const int a = row + (k / 2);
                    const int b = (2 * j) + (k % 2);
                    matrix[a][b] = coupling * dot(turns[a], turns[b]);
                }
            }
            values[row] = -dot(slope, turns[row]);
            values[row + 1] = -dot(slope, turns[row + 1]);
        }
        solve(matrix, values, 2 * spec.links);
        float largest = 0;
        for (const float value : values) largest = max(largest, abs(value));
        const float share = largest_turn / max(largest, largest_turn);
        for (int i = 0; i < spec.links; ++i) {
            const int row = 2 * i;
            t[i] = normalized(
                t[i] + (((turns[row] * values[row]) + (turns[row + 1] * values[row + 1])) * share));
        }
        return largest;
    }

    void converge(Directions& t, int iterations, float tolerance) const {
        for (int i = 0; i < iterations; ++i) {
            if (improve(t) < tolerance) return;
        }
    }
};

// BDF2's rate of a quantity, from its new value and the two before.
Vec3f rate_of(const Vec3f& next, const Vec3f& now, const Vec3f& before) {
    return ((next - now) * bdf_gain) - ((now - before) * (bdf_gain / 3));
}

}  // namespace

Directions unloaded(const TailSpec& spec, const TailRoot& root) {
    Directions directions;
    for (int i = 0; i < spec.links; ++i) directions[i] = normalized(spec.rest[i] * root.axes);
    return directions;
}

Tail::Tail(const TailSpec& spec, const Directions& directions, const TailRoot& root)
    : spec_(spec),
      root_(root),
      links_{directions, directions, {}, {}},
      anchor_{root.position, root.position, {}, {}} {}

void Tail::settle(const TailRoot& root, const Vec3f& gravity) {
    const Balance balance = {spec_, unloaded(spec_, root), -gravity};
    Directions directions = balance.rest;
    balance.converge(directions, 200, 1e-5f);
    *this = Tail(spec_, directions, root);
    calm_steps_ = steps_to_rest;
}

void Tail::step(const TailRoot& root, const Vec3f& gravity) {
    const bool still = same_place(root, root_);
    if (still && resting()) return;
    root_ = root;

    const Vec3f velocity = rate_of(root.position, anchor_.now, anchor_.before);
    const Vec3f acceleration = rate_of(velocity, anchor_.rate_now, anchor_.rate_before);
    anchor_ = {root.position, anchor_.now, velocity, anchor_.rate_now};

    Balance balance = {spec_, unloaded(spec_, root),
                       acceleration + (velocity * spec_.drag) - gravity,
                       bdf_gain * (bdf_gain + spec_.drag)};
    Directions next;
    for (int i = 0; i < spec_.links; ++i) {
        const Vec3f at_zero = rate_of({}, links_.now[i], links_.before[i]);
        balance.known[i] =
            rate_of(at_zero, links_.rate_now[i], links_.rate_before[i]) + (at_zero * spec_.drag);
        next[i] = normalized((links_.now[i] * 2.0f) - links_.before[i]);
    }
    balance.converge(next, 3, 0.2f);

    Directions rates;
    float move = 0;
    for (int i = 0; i < spec_.links; ++i) {
        rates[i] = rate_of(next[i], links_.now[i], links_.before[i]);
        move += length(next[i] - links_.now[i]) * balance.link();
    }
    links_ = {next, links_.now, rates, links_.rate_now};
    calm_steps_ = still && move < calm_move ? calm_steps_ + 1 : 0;
}

}  // namespace tatter::fray
