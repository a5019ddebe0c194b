// Copies between one sheet's fields and plain vectors, which hold plane after plane of nodes.
#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "solve/machine.hpp"

namespace tatter::solve {

template <class Array>
using ValueOf = std::conditional_t<std::is_same_v<Array, FloatArray>, float, int>;

class Transfer {
public:
    Transfer(Machine& machine, const Layout& sheet) : machine_(machine), grid_(sheet.grid) {}

    // value(plane, node) gives each value. Other sheets' rows are left as they are.
    template <class Array, class Value>
    void write(const GridOf<Array>& field, const Value& value) const {
        std::vector<ValueOf<Array>> stored(field.array.size);
        if (field.array.size > field.size_for(grid_, field.planes))
            machine_.read(field.array, stored);
        for (int y = 0; y < grid_.height; ++y) {
            for (int plane = 0; plane < field.planes; ++plane) {
                for (int x = 0; x < grid_.width; ++x)
                    stored[field.index(plane, x, y)] = value(plane, (y * grid_.width) + x);
            }
        }
        machine_.write(field.array, stored);
    }

    void fill(const Field& field, float value) const {
        write(field, [&](int, int) { return value; });
    }

    template <std::size_t Count>
    void write_planes(const Field& field,
                      const std::array<std::vector<float>, Count>& planes) const {
        write(field, [&](int plane, int node) { return planes[plane][node]; });
    }

    // These three fill vectors that the caller keeps, and use `stored` as scratch.
    template <class Array, class Values>
    void read(const GridOf<Array>& field, Values& stored, Values& values) const {
        fetch(field, stored);
        values.clear();
        values.reserve(static_cast<std::size_t>(field.planes) * grid_.nodes());
        for (int plane = 0; plane < field.planes; ++plane) append(field, plane, stored, values);
    }

    template <class Array, class Values, std::size_t Count>
    void read_planes(const GridOf<Array>& field, Values& stored,
                     std::array<Values, Count>& planes) const {
        fetch(field, stored);
        for (int plane = 0; Values& values : planes) {
            values.clear();
            values.reserve(grid_.nodes());
            append(field, plane++, stored, values);
        }
    }

    void read_vectors(const Field& field, std::vector<float>& stored,
                      std::vector<Vec3f>& vectors) const {
        fetch(field, stored);
        vectors.resize(grid_.nodes());
        for (int y = 0; y < grid_.height; ++y) {
            for (int axis = 0; axis < 3; ++axis) {
                const float* const row = &stored[field.index(axis, 0, y)];
                for (int x = 0; x < grid_.width; ++x) vectors[(y * grid_.width) + x][axis] = row[x];
            }
        }
    }

    template <class Array>
    std::vector<ValueOf<Array>> read(const GridOf<Array>& field) const {
        std::vector<ValueOf<Array>> stored;
        std::vector<ValueOf<Array>> values;
        read(field, stored, values);
        return values;
    }

    template <std::size_t Count, class Array>
    std::array<std::vector<ValueOf<Array>>, Count> read_planes(const GridOf<Array>& field) const {
        std::vector<ValueOf<Array>> stored;
        std::array<std::vector<ValueOf<Array>>, Count> planes;
        read_planes(field, stored, planes);
        return planes;
    }

    std::vector<Vec3f> read_vectors(const Field& field) const {
        std::vector<float> stored;
        std::vector<Vec3f> vectors;
        read_vectors(field, stored, vectors);
        return vectors;
    }

private:
    template <class Array, class Values>
    void fetch(const GridOf<Array>& field, Values& stored) const {
        stored.resize(field.array.size);
        machine_.read(field.array, stored);
    }

    template <class Array, class Values>
    void append(const GridOf<Array>& field, int plane, const Values& stored, Values& values) const {
        for (int y = 0; y < grid_.height; ++y) {
            const auto row = stored.begin() + field.index(plane, 0, y);
            values.insert(values.end(), row, row + grid_.width);
        }
    }

    Machine& machine_;
    Grid grid_;
};

// A sheet's node, as the lists of all the sheets name it.
inline int packed_node(const Layout& sheet, int node) {
    return Node<int>{node % sheet.grid.width, sheet.first_row + (node / sheet.grid.width)}.packed();
}

}  // namespace tatter::solve
