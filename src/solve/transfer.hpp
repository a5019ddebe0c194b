// Copies between a machine's fields and plain vectors, which hold plane after plane of nodes.
#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "solve/machine.hpp"

namespace tatter::solve {

template <class Array>
using ValueOf = std::conditional_t<std::is_same_v<Array, FloatArray>, float, int>;

// value(plane, node) gives each value.
template <class Array, class Value>
void write_field(Machine& machine, const Grid& grid, const GridOf<Array>& field,
                 const Value& value) {
    std::vector<ValueOf<Array>> stored(field.array.size);
    for (int y = 0; y < grid.height; ++y) {
        for (int plane = 0; plane < field.planes; ++plane) {
            for (int x = 0; x < grid.width; ++x)
                stored[field.index(plane, x, y)] = value(plane, (y * grid.width) + x);
        }
    }
    machine.write(field.array, stored);
}

template <class Array>
std::vector<ValueOf<Array>> read_field(Machine& machine, const Grid& grid,
                                       const GridOf<Array>& field) {
    std::vector<ValueOf<Array>> stored(field.array.size);
    machine.read(field.array, stored);
    std::vector<ValueOf<Array>> values;
    values.reserve(static_cast<std::size_t>(field.planes) * grid.nodes());
    for (int plane = 0; plane < field.planes; ++plane) {
        for (int y = 0; y < grid.height; ++y) {
            const auto row = stored.begin() + field.index(plane, 0, y);
            values.insert(values.end(), row, row + grid.width);
        }
    }
    return values;
}

// The two planes of a span field.
template <class Array>
std::array<std::vector<ValueOf<Array>>, 2> read_spans(Machine& machine, const Grid& grid,
                                                      const GridOf<Array>& field) {
    const auto both = read_field(machine, grid, field);
    const auto middle = both.begin() + grid.nodes();
    return {{{both.begin(), middle}, {middle, both.end()}}};
}

inline int packed_node(const Grid& grid, int node) {
    return Node<int>{node % grid.width, node / grid.width}.packed();
}

}  // namespace tatter::solve
