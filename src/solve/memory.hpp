// Handles to the memory of a Machine. They are plain numbers, so a kernel is plain data.
#pragma once

namespace tatter::solve {

struct FloatArray {
    int id = -1;
    int size = 0;
};

struct IntArray {
    int id = -1;
    int size = 0;
};

// Sums to which many items add at once. Each is two ints of fixed point (see kernels/tally.hpp), so
// the result does not depend on the order of the additions. Only these and counters are atomic.
struct TallyArray {
    int id = -1;
    int size = 0;  // ints
};

// An int that is zero when a program starts: a flag, or the length of a list being appended to.
struct Counter {
    int index = -1;
};

// A sum over the grid that is zero when a program starts. One pass adds to it; later ones read it.
struct Total {
    int index = -1;
};

inline constexpr int max_counters = 4096;
inline constexpr int max_totals = 8192;

// The nodes of a sheet, and how values are laid out on them.
struct Grid {
    static constexpr int halo = 2;        // nodes of zeros that may be read beyond each side
    static constexpr int alignment = 16;  // floats in the widest SIMD pack

    int width = 0;
    int height = 0;

    int nodes() const { return width * height; }
    int stride() const { return (width + halo + alignment - 1) / alignment * alignment; }
};

// Several values (planes) for each node. A row holds all its planes one after the other, and the
// padding after each plane is the halo of both it and the next.
template <class Array>
struct GridOf {
    Array array;
    int planes = 0;
    int stride = 0;
    int first_row = 0;  // of the array, where this is one sheet's view of it

    static int size_for(const Grid& grid, int planes) {
        return ((grid.height + (2 * Grid::halo)) * planes * grid.stride()) + (2 * Grid::alignment);
    }

    int row_pitch() const { return planes * stride; }

    // The distance in the array to another plane of a node at (dx, dy) from this one.
    int offset(int plane, int dx = 0, int dy = 0) const {
        return (dy * row_pitch()) + (plane * stride) + dx;
    }

    template <class Int>
    Int index(int plane, const Int& x, const Int& y) const {
        return y * row_pitch() + x + (Grid::alignment + offset(plane, 0, Grid::halo + first_row));
    }
};

using Field = GridOf<FloatArray>;
using IntField = GridOf<IntArray>;
using TallyField = GridOf<TallyArray>;

}  // namespace tatter::solve
