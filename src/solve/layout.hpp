// Everything that the solver keeps in a Machine. Kernels read it by these names.
//
// Sheets that can touch lie one above another in one grid, with blank rows between. The Layout of
// them all serves the linear solve and contact. Each sheet has a Layout too, for the laws of its
// material: it sees only its own rows of the shared fields, and has further fields of its own.
#pragma once

#include <array>

#include "laws/obstacle.hpp"
#include "laws/star.hpp"
#include "solve/memory.hpp"
#include "solve/multigrid.hpp"
#include "solve/shell_fields.hpp"

namespace tatter::solve {

// Where each value that may change from step to step lies in Layout::controls.
namespace control {
inline constexpr int step = 0;      // s
inline constexpr int history = 1;   // weight of the step before: 0 is backward Euler, 1/3 is BDF2
inline constexpr int guess = 2;     // the first guess, as a multiple of the last move
inline constexpr int momentum = 3;  // 0 starts the step from rest, 1 does not
inline constexpr int damping = 4;   // 1/s
inline constexpr int air_density = 5;  // kg/m^3
inline constexpr int tolerated = 6;    // the error in strain past which a step has failed
inline constexpr int gravity = 7;      // and the next two
inline constexpr int wind = 10;        // and the next two
inline constexpr int eddies = 13;      // for each: its wave vector, its phase and its velocity
inline constexpr int eddy_count = 6;
inline constexpr int per_eddy = 7;
inline constexpr int count = eddies + (eddy_count * per_eddy);
}  // namespace control

// One plane for each yarn of the span that starts at a node. Places are in spans from that node.
struct YarnFields {
    Field section;   // share of the cross-section that wear has left
    Field strength;  // N, at the weakest crossing
    Field weakest;   // the place of that crossing
    Field cohesion;  // 1 - damage
    Field slip;      // m pulled out of the weave into this span
    Field tautness;  // share of the span's tension that slip has left it
    Field gap_from;  // once severed, the stretch of the weave that it has left
    Field gap_to;
};

// Two planes each, for the span or the yarn along x and along y.
struct SpanFields {
    Field yarns;          // how many the span stands for
    Field inverse_gauge;  // 1/m
    Field rigidity;       // N m of the hinge, were every yarn sound
    Field frailest;       // N: the least strength over section among its yarns
    Field slip;           // m that all its yarns have pulled out
    Field strain;         // of the accepted state
    Field bend;           // of the accepted state
    Field friction;       // N that the node's crossings can pass to one yarn
    IntField severed;     // a bit for each yarn, as the last step left it
    IntField severing;    // the same, with this step's breaks
    IntArray lost;        // 2 node + axis, for as many of this step's unlinked spans as fit
    // Sums over the yarns:
    Field carrying;  // mean of section x cohesion x tautness
    Field whole;     // share not severed
    Field section;   // mean section, counting severed yarns as none
    Field hinge;     // N m
};

// Boxes around cells, or around squares of 4 x 4 of the level below.
struct BoxLevel {
    Field boxes;
    Grid grid;       // of boxes
    IntArray pairs;  // two packed places for each pair that may touch
};

struct ContactFields {
    float range = 0;  // m
    float friction = 0;
    float barrier = 0;  // N/m^3; above 0 where there is paper: see laws/contact.hpp
    Field features;     // of the cell above and to the right: see kernels/features.hpp
    Field crept;        // how far each node has moved since it was last fast
    Field retired;      // 1 or 0
    Field smooth;       // 1 where the node is not kinked, sheared or crushed, nor its cell twisted
    std::array<BoxLevel, 3> levels;  // cells, tiles, blocks
    IntArray nodes;                  // of each contact
    FloatArray values;               // of each contact
    TallyField force;                // 3 values
    TallyField stiffness;            // 6 values
    TallyField zone;                 // 1 int
};

// The pieces that nothing holds, with their nodes in chunks that can be summed side by side.
struct LooseFields {
    IntField piece;         // a label for every node; 0 if its piece is held
    IntArray nodes;         // packed
    IntArray node_pieces;   // index among the loose pieces, for each of those
    IntArray chunk_starts;  // into nodes
    IntArray piece_starts;  // into chunks
    FloatArray sums;        // for each chunk
    FloatArray motions;     // for each piece
};

inline constexpr int floats_per_place = 6;

struct Obstacles {
    static constexpr int most = 16;
    std::array<laws::Obstacle, most> shapes;
    int count = 0;
};

struct ObstacleFields {
    float skin = 0;     // m from a solid at which its push begins
    FloatArray places;  // for each: its centre as the step begins, and its move
    Field untouched;    // a sheet's `external` and `pull` without them
    Field held;         // a sheet's friction on each, as the last step left it
};

struct Layout {
    Grid grid;
    int first_row = 0;  // among all the sheets
    bool is_paper = false;
    float areal_density = 0;         // kg/m^2
    float viscous_drag = 0;          // N s/m^3 for each kg/m^3 of air
    laws::Cloth cloth;               // of paper, and of all the sheets, only `span`: their least
    std::array<int, 2> bundle = {};  // yarns in a span along x, and along y
    FloatArray controls;

    // The accepted state.
    Field position;
    Field velocity;
    Field earlier_velocity;
    Field last_move;
    Field mass;
    Field pressure;  // share of the crossing force that wear has left
    Field planform;  // see kernels/predict.hpp
    ShellFields shell;
    SpanFields spans;
    std::array<YarnFields, 2> yarns;

    // The step in progress. The force from outside the cloth is pull - external * move.
    Field move;
    Field pull;
    Field external;         // 6 planes, symmetric
    Field anchored;         // 1 under a pin or a hand
    Field stars;            // see kernels/assemble.hpp
    Field expected_strain;  // 2 planes
    Field measured;         // 2 strains and 2 bends, at the end of the step
    Field update;           // of this Newton iteration
    Field search;           // conjugate direction
    Field search_product;   // the matrix times that
    Field product;          // the matrix times the correction
    MultigridFields system;

    ContactFields contact;
    ObstacleFields obstacles;
    LooseFields loose;

    IntArray held_nodes;        // packed
    FloatArray held_targets;    // a position, and a stiffness or 0 for a pin
    IntArray watched_nodes;     // packed
    FloatArray watched_values;  // one kinetic energy, then a position and a reaction for each

    // From the middle of a cell to its corners, were it stretched by a tenth.
    float cell_reach() const { return 0.55f * std::hypot(cloth.span[0], cloth.span[1]); }
};

}  // namespace tatter::solve
