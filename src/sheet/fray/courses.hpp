// The course of each loose yarn relative to the mesh. It changes only when the damage does.
#pragma once

#include <cstdint>
#include <vector>

#include "sheet/fray/loose_yarns.hpp"
#include "sheet/fray/tail.hpp"

namespace tatter::fray {

// A point on a thread's axis. Mirrors Knot in threads.wgsl.
struct Knot {
    Vec3f position;
    float radius = 0;   // m; 0 at both ends of a thread
    Vec3f normal;       // of the cloth that it left
    float freedom = 0;  // 0 where cloth holds it, 1 far from any

    float along = 0;  // crossings from the sheet's first, to the place that it was woven at
    float arc = 0;    // m of yarn, rising from knot to knot
    float fray = 0;   // 1 at a broken end, where it is all fibres, and 0 away from one
    float strain = 0;

    std::uint32_t yarn = 0;    // twice its number, plus its axis
    std::uint32_t seed = 0;    // stays with this bit of yarn
    std::uint32_t before = 0;  // how many knots of its thread there are on each side
    std::uint32_t after = 0;

    // Whether a tuft of fibres grows here.
    bool is_tip() const { return radius == 0 && fray > 0.99f; }
};

// Where a knot of a yarn that follows the mesh is.
struct Station {
    int node = 0;
    float forward = 0;   // spans from the node, along the yarn
    float sideways = 0;  // and across it
    float onward = 0;    // the share of the way over a gaping span to the next node's block
    float shift = 0;     // m across the yarn, toward its clump
    float lift = 0;      // m along the normal
    float cling = 0;     // the share of the way to the next row of nodes, while that is near
};

struct Course {
    LooseYarn yarn;
    int first_knot = 0;
    int knots = 0;
    // A tail's knots start at its root, and only the first two follow the mesh.
    TailSpec tail;
};

struct Courses {
    std::vector<Course> threads;
    std::vector<Knot> knots;        // without position, normal or strain
    std::vector<Station> stations;  // one for each knot
};

// The radius of a whole yarn that is free to round out. Its fibres fill 0.4 of it.
float free_radius(float linear_density);

// Reuses the memory of `courses`.
void lay_courses(const Surface& surface, const Mesh& mesh, const Interlacing& interlacing,
                 Courses& courses);

}  // namespace tatter::fray
