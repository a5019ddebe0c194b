// One of the multigrid's two hierarchies, laid out for SIMD. A row holds one node of every line, so
// lanes run across the lines, and for the lines along x everything is transposed on the way in and
// out.
#pragma once

#include <array>

namespace tatter::solve {

inline constexpr int rows_per_group = 4;  // transposed together
inline constexpr int most_levels = 16;

// The blocks of a node in a row's Galerkin matrix: how far along and across each reaches.
struct Reach {
    int along;
    int across;
};
inline constexpr std::array<Reach, 9> galerkin_stencil = {
    {{0, 0}, {0, 1}, {0, 2}, {1, -1}, {1, 0}, {1, 1}, {2, -1}, {2, 0}, {2, 1}}};
inline constexpr int galerkin_planes = 81;
inline constexpr int factor_planes = 24;  // a pivot's 6, and a block for each of the next two nodes

struct LineLevel {
    int lines = 0;
    int stride = 0;            // floats in a plane of a row; the rest past `lines` is zero
    int scratch_offset = 0;    // of its row of the Galerkin matrix
    float* shares = nullptr;   // of each line in the finer odd line just above it
    float* vector = nullptr;   // 3 planes
    float* factors = nullptr;  // for each pack of lines: for each row: factor_planes packs
};

// One plane of a field: where node (0, 0) is, and how far apart its rows are.
struct PlaneView {
    float* origin = nullptr;
    int plane_pitch = 0;
    int row_pitch = 0;

    PlaneView at(int plane, int dx = 0, int dy = 0) const {
        return {origin + ((plane * plane_pitch) + (dy * row_pitch) + dx), plane_pitch, row_pitch};
    }
};

struct Hierarchy {
    int axis = 0;  // along which the lines run
    int rows = 0;
    int level_count = 0;
    std::array<LineLevel, most_levels> levels;
    float* free = nullptr;  // one plane of the finest level
    int scratch_pitch = 0;  // floats for one row's Galerkin matrices on all levels

    PlaneView couplings;
    PlaneView diagonal;
    PlaneView free_field;
    PlaneView links;
    PlaneView residual;
    PlaneView correction;
};

}  // namespace tatter::solve
