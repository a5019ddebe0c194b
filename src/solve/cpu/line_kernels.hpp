// Block Cholesky factors and solves of pentadiagonal lines, a pack of lines at a time.
#pragma once

#include <cstddef>

#include "math/cholesky.hpp"
#include "solve/cpu/hierarchy.hpp"
#include "solve/multigrid.hpp"

namespace tatter::solve {

template <class Lanes>
struct LineKernels {
    using Real = typename Lanes::Real;
    using Vec = Vec3<Real>;
    using Mat = Mat3<Real>;
    static constexpr std::ptrdiff_t lanes = Lanes::count;

    // Planes of a row's factors. Before factoring they hold the matrix, with the pivot's diagonal
    // first.
    static constexpr int pivot_diagonal = 0;
    static constexpr int pivot_below = 3;
    static constexpr int next_block = 6;
    static constexpr int second_block = 15;

    static float* factors_of(const LineLevel& level, int rows, int line, int row) {
        return level.factors + (((std::ptrdiff_t{line} * rows) + (row * lanes)) * factor_planes);
    }

    static Vec load(const float* first, std::ptrdiff_t pitch) {
        return {Lanes::load(first), Lanes::load(first + pitch), Lanes::load(first + (2 * pitch))};
    }
    static void store(float* first, std::ptrdiff_t pitch, const Vec& v) {
        Lanes::store(first, v.x);
        Lanes::store(first + pitch, v.y);
        Lanes::store(first + (2 * pitch), v.z);
    }
    static Vec vec(const float* row, int plane) { return load(row + (plane * lanes), lanes); }
    static Mat mat(const float* row, int plane) {
        return {vec(row, plane), vec(row, plane + 3), vec(row, plane + 6)};
    }
    static void put(float* row, int plane, const Vec& v) { store(row + (plane * lanes), lanes, v); }
    static void put(float* row, int plane, const Mat& m) {
        put(row, plane, m.x);
        put(row, plane + 3, m.y);
        put(row, plane + 6, m.z);
    }
    static Cholesky<Real> pivot(const float* row) {
        return {vec(row, pivot_diagonal), vec(row, pivot_below)};
    }

    [[gnu::flatten]] static void factor_lines(const LineLevel& level, int rows, int line) {
        Mat owed;        // to this row's pivot by the rows before
        Mat owed_next;   // to the next row's pivot
        Mat owed_block;  // to this row's block with the next
        for (int row = 0; row < rows; ++row) {
            float* at = factors_of(level, rows, line, row);
            const Vec given = max(vec(at, pivot_diagonal), Vec{});
            const Vec shift = given * pivot_shift + Vec{pivot_floor, pivot_floor, pivot_floor};
            const Vec diagonal = given + shift;
            const Vec below = vec(at, pivot_below);
            const Mat block = {{diagonal.x, below.x, below.y},
                               {below.x, diagonal.y, below.z},
                               {below.y, below.z, diagonal.z}};
            const auto factor =
                Cholesky<Real>::of(block - owed, shift * least_pivot_share, diagonal);
            const Mat next = factor.forward(mat(at, next_block) - owed_block);
            const Mat second = factor.forward(mat(at, second_block));
            put(at, pivot_diagonal, factor.inverse_diagonal);
            put(at, pivot_below, factor.below);
            put(at, next_block, next);
            put(at, second_block, second);
            owed = owed_next + transposed(next) * next;
            owed_block = transposed(next) * second;
            owed_next = transposed(second) * second;
        }
    }

    [[gnu::flatten]] static void solve_lines(const LineLevel& shared_level, int rows, int line) {
        const LineLevel level = shared_level;
        const std::ptrdiff_t pitch = level.stride;
        Vec owed;
        Vec owed_next;
        for (int row = 0; row < rows; ++row) {
            const float* at = factors_of(level, rows, line, row);
            float* value = level.vector + (3 * pitch * row) + line;
            const Vec solved = pivot(at).forward(load(value, pitch) - owed);
            store(value, pitch, solved);
            owed = owed_next + solved * mat(at, next_block);
            owed_next = solved * mat(at, second_block);
        }
        Vec next;
        Vec second;
        for (int row = rows - 1; row >= 0; --row) {
            const float* at = factors_of(level, rows, line, row);
            float* value = level.vector + (3 * pitch * row) + line;
            const Vec solved = pivot(at).backward(
                load(value, pitch) - mat(at, second_block) * second - mat(at, next_block) * next);
            store(value, pitch, solved);
            second = next;
            next = solved;
        }
    }
};

}  // namespace tatter::solve
