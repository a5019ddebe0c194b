// One of the multigrid's two hierarchies, laid out for SIMD. A row holds one node of every line, so
// lanes run across the lines, and for the lines along x everything is transposed on the way in and
// out.
#pragma once

#include <array>

namespace tatter::solve {

inline constexpr int rows_per_group = 4;  // transposed together
inline constexpr int rows_per_task = 16;  // a cache line of the sheet, when rows are its columns
inline constexpr int most_levels = 16;

inline constexpr int band_planes = 27;    // three blocks of the Galerkin matrix
inline constexpr int factor_planes = 24;  // a pivot's 6, and a block for each of the next two nodes

struct LineLevel {
    int lines = 0;
    int stride = 0;            // floats in a plane of a row; the rest past `lines` is zero
    int scratch_offset = 0;    // of its band of the Galerkin matrix
    float* shares = nullptr;   // of each line in the finer odd line just above it
    float* vector = nullptr;   // 3 planes
    float* factors = nullptr;  // for each pack of lines: for each row: factor_planes packs

    bool is_solved() const { return factors != nullptr; }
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
    int scratch_size = 0;   // floats: a band for each row of a task, then one for each coarse level

    PlaneView couplings;
    PlaneView diagonal;
    PlaneView free_field;
    PlaneView links;
    PlaneView residual;
    PlaneView correction;
};

}  // namespace tatter::solve
