// The domain form of Li, Shih and Needleman (1985). The tip is moved virtually, with the material
// around it, by a share that fades to nothing. Each element then adds the work of its forces on the
// difference that this makes across it, less its energy times the slope of the share.
#include "tear/driving_force.hpp"

#include "sheet/frames.hpp"

namespace tatter::tear {
namespace {

class Integral {
public:
    Integral(const Loading& loading, Flat tip, double radius)
        : loading_(loading), lattice_(loading.lattice), tip_(tip), radius_(radius) {}

    Flat evaluate() {
        const auto end = [&](int axis, int side) {
            const double place = lattice_.place_of(axis, tip_[axis] + (side * radius_));
            return clamp(static_cast<int>(place) + (2 * side), 0, lattice_.nodes[axis] - 1);
        };
        const auto for_each_node = [&](const auto& visit) {
            for (int y = end(1, -1); y <= end(1, 1); ++y) {
                for (int x = end(0, -1); x <= end(0, 1); ++x) visit(lattice_.index(x, y));
            }
        };
        // Any net force on the disc, from inertia or an unfinished solve, does work on the mean
        // tangent that has nothing to do with the tip.
        double total = 0;
        std::array<Vec3d, 2> sum;
        for_each_node([&](int node) {
            const Frame frame = frame_of(node);
            total += share(node);
            for (int axis = 0; axis < 2; ++axis) sum[axis] += frame.along[axis] * share(node);
        });
        if (total == 0) return {};
        mean_ = {sum[0] / total, sum[1] / total};
        for_each_node([&](int node) {
            if (loading_.field.present[node] > 0) add_cell(node);
            add_hinges(node);
        });
        return force_;
    }

private:
    Vec3d position(int node) const { return vec_cast<double>(loading_.positions[node]); }
    Frame frame_of(int node) const {
        return frame_at(lattice_, loading_.field.links, loading_.positions, node);
    }

    // The sheet's outline does not move with the tip, and nor does what holds it.
    double share(int node) const {
        if (loading_.fixed[node] != 0 || loading_.field.masses[node] == 0) return 0;
        const double core = max(lattice_.span(0), lattice_.span(1));
        const double distance = length(Flat::of(lattice_.rest(node)) - tip_);
        return clamp((radius_ - distance) / max(radius_ - core, core / 2), 0.0, 1.0);
    }

    void add_work(int node, const Vec3d& gradient, double relative_share) {
        if (relative_share == 0) return;
        const Frame frame = frame_of(node);
        for (int axis = 0; axis < 2; ++axis)
            force_[axis] += dot(gradient, frame.along[axis] - mean_[axis]) * relative_share;
    }

    struct Spring {
        double moment;
        double energy;
    };

    Spring spring(int flexure, int node, double amount, double span) const {
        const double stiffness =
            loading_.field.rigidity[flexure][node] *
            laws::creased_stiffness(loading_.creasing, loading_.creases.creased[flexure][node],
                                    static_cast<float>(span));
        const double elastic = amount - loading_.creases.kept[flexure][node];
        return {stiffness * elastic, stiffness * elastic * elastic / 2};
    }

    void add_cell(int node) {
        const laws::Shell& law = loading_.law;
        const int row = lattice_.pitch(1);
        const std::array nodes = {node, node + 1, node + row, node + row + 1};
        const std::array q = {share(nodes[0]), share(nodes[1]), share(nodes[2]), share(nodes[3])};
        const auto to = [&](int k) { return position(nodes[k]) - position(node); };
        auto cell = laws::Cell<double>::of(law, to(1), to(2), to(3));
        cell.fold = loading_.creases.wrinkles[laws::fold_index][node];
        const laws::InPlane<double> strain = loading_.strain(node);
        const laws::Flexure<double> twist = laws::twist_of(law, cell);
        const Spring twisting = spring(2, node, twist.amount, std::sqrt(law.area()));
        for (int k = 0; k < 4; ++k) {
            add_work(nodes[k],
                     laws::membrane_gradient(law, cell, laws::tension_of(law, strain), k) +
                         (twist.by[k] * twisting.moment),
                     q[k] - ((q[0] + q[1] + q[2] + q[3]) / 4));
        }
        const Flat slope = {(q[1] + q[3] - q[0] - q[2]) / (2 * lattice_.span(0)),
                            (q[2] + q[3] - q[0] - q[1]) / (2 * lattice_.span(1))};
        force_ = force_ - (slope * (laws::membrane_energy(law, strain) + twisting.energy));
    }

    void add_hinges(int node) {
        std::array<int, 4> ends = {};  // the node itself where an arm is missing
        std::array<laws::Arm<double>, 4> arms = {};
        for (int k = 0; k < 4; ++k) {
            ends[k] = linked_neighbour(lattice_, loading_.field.links, node, k % 2, k < 2 ? 1 : -1);
            if (ends[k] != node)
                arms[k] = laws::Arm<double>::of(position(ends[k]) - position(node));
        }
        Flat slope;
        for (int axis = 0; axis < 2; ++axis) {
            const int spans = (ends[axis] - ends[axis + 2]) / lattice_.pitch(axis);
            slope[axis] =
                (share(ends[axis]) - share(ends[axis + 2])) / (max(spans, 1) * lattice_.span(axis));
        }
        for (int axis = 0; axis < 2; ++axis) {
            if (loading_.field.rigidity[axis][node] == 0) continue;
            const laws::Flexure<double> bend = laws::bend_of(arms, axis);
            const Spring bending = spring(axis, node, bend.amount, lattice_.span(axis));
            for (int k = 0; k < 4; ++k)
                add_work(ends[k], bend.by[k] * bending.moment, share(ends[k]) - share(node));
            force_ = force_ - (slope * bending.energy);
        }
    }

    const Loading& loading_;
    const Lattice& lattice_;
    Flat tip_;
    double radius_;
    std::array<Vec3d, 2> mean_;
    Flat force_;
};

}  // namespace

Flat driving_force(const Loading& loading, Flat tip, double radius) {
    return Integral(loading, tip, radius).evaluate();
}

}  // namespace tatter::tear
