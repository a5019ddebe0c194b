// The linear system of a chain: a band, solved directly, and the few contacts that reach across it.
#pragma once

#include <vector>

#include "strip/plane.hpp"

namespace tatter::strip {

// A place on the chain: `share` of the way along a segment.
struct Spot {
    int segment = 0;
    double share = 0;
};

class System {
public:
    // One node's row of the lower triangle, and the force on it.
    struct Row {
        Mat2 self;
        Mat2 previous;
        Mat2 second;  // with the node before the previous
        Vec2 force;
    };

    void clear(int nodes);
    Row& operator[](int node) { return rows_[node]; }

    // A force on a spot, and its symmetric stiffness against the spot's motion.
    void push(Spot spot, Vec2 force, const Mat2& stiffness);
    // The same between a node, which takes the force, and a spot, which takes its opposite.
    void push_apart(int node, Spot spot, Vec2 force, const Mat2& stiffness);

    // The displacements that balance the forces, by conjugate gradients with the band as
    // preconditioner, until the energy of the residual is below `negligible`. Spoils the rows.
    const std::vector<Vec2>& solve(double negligible);

private:
    struct Bridge {
        int node;
        Spot spot;
        Mat2 stiffness;
    };

    void factor();
    double precondition();

    std::vector<Row> rows_;
    std::vector<Bridge> bridges_;
    std::vector<Vec2> solution_;
    std::vector<Vec2> eased_;  // the band's answer to the residual
    std::vector<Vec2> direction_;
    std::vector<Vec2> banded_;  // the band times the direction
    std::vector<Vec2> product_;
};

}  // namespace tatter::strip
