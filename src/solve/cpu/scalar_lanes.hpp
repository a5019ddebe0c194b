// One float at a time. PackLanes offers the same operations on a SIMD pack.
#pragma once

#include <cstddef>
#include <utility>

namespace tatter::solve {

struct ScalarLanes {
    using Real = float;
    using Mask = bool;
    static constexpr int count = 1;

    static Mask first(int lanes) { return lanes > 0; }
    static bool any(Mask mask) { return mask; }
    static float sum(Real value) { return value; }
    static Real load(const float* from) { return *from; }
    static void store(float* to, Real value) { *to = value; }
    static void prefetch(const void* /*soon*/) {}
    // Elements 0, 2, 4 and so on.
    static Real load_even(const float* from) { return *from; }
    // Of elements 0 and 1, 2 and 3 and so on, where `high` follows `low`.
    static Real least_of_pairs(Real low, Real high) { return low < high ? low : high; }
    static Real take_ints(int* from) { return static_cast<float>(std::exchange(*from, 0)); }
    static void add_interleaved(float* to, Real even, Real odd) {
        to[0] += even;
        to[1] += odd;
    }
    // The source has `rows` x `columns` elements.
    static void transpose(const float* from, std::ptrdiff_t from_pitch, float* to,
                          std::ptrdiff_t to_pitch, int rows, int columns) {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                to[(column * to_pitch) + row] = from[(row * from_pitch) + column];
            }
        }
    }
};

}  // namespace tatter::solve
