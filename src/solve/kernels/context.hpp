// A kernel is plain data with `template <class C> void operator()(C& c) const`, written once for
// every back end. The context `c` is all that it knows of the machine.
//
// Every context has
//   C::Real                          float, a SIMD pack or a traced expression (math/scalar.hpp)
//   c.uniform(FloatArray, int)       one value, the same for every node or item
//   c.total(Total)                   as an earlier pass left it
//   c.raise(Counter, mask)           makes the counter 1 if the mask holds anywhere
//
// A grid kernel stands at one node, or a pack of them, and has no branches:
//   c.load(Field, plane, dx, dy)     zero beyond the grid, up to Grid::halo; dx, dy default to 0
//   c.store(Field, plane, value)     at this node; no pass stores a field that it loads at another
//   c.take(TallyField, plane)        this node's int as a Real, leaving zero behind
//   c.add(Total, value)
//
// An item kernel stands at item c.item(), and may branch and loop. Its C::Int has arithmetic, bit
// operations, comparisons, min, max, abs and select, and its masks combine like bools:
//   c.get(array, index), c.put(array, index, value)     for FloatArray and IntArray
//   c.accumulate(TallyArray, index, Int)                atomic
//   c.lower(TallyArray, index, Int)                     atomic minimum
//   c.get(TallyArray, index)
//   c.increment(Counter, Int)                           atomic; returns the value before
//   c.to_real(Int), c.to_int(Real)                      the latter rounds toward zero
//   c.variable(Real or Int)                             has get() and set(value)
//   c.when(mask, body)
//   c.loop(Int begin, Int end, body(Int))
//   c.repeat_while(condition(), body)
// Only a variable carries a value out of a body. Both sides of `&&` and `select` may be evaluated.
// An item kernel with `static constexpr bool scatters = true` is short and mostly atomics, and the
// CPU runs it on one thread.
//
// Ordinary C++ branches and loops over a kernel's own members are unrolled by tracing.
#pragma once

#include <utility>

#include "math/vec.hpp"
#include "solve/memory.hpp"

namespace tatter::solve {

template <class C>
using RealOf = typename C::Real;
template <class C>
using IntOf = typename C::Int;
template <class C>
using VecOf = Vec3<RealOf<C>>;
template <class C>
using MatOf = Mat3<RealOf<C>>;

template <class C>
VecOf<C> uniform_vec(C& c, FloatArray array, int first) {
    return {c.uniform(array, first), c.uniform(array, first + 1), c.uniform(array, first + 2)};
}

template <class C>
VecOf<C> load_vec(C& c, const Field& field, int plane = 0, int dx = 0, int dy = 0) {
    return {c.load(field, plane, dx, dy), c.load(field, plane + 1, dx, dy),
            c.load(field, plane + 2, dx, dy)};
}

template <class C>
void store_vec(C& c, const Field& field, int plane, const VecOf<C>& v) {
    c.store(field, plane, v.x);
    c.store(field, plane + 1, v.y);
    c.store(field, plane + 2, v.z);
}

template <class C>
MatOf<C> load_mat(C& c, const Field& field, int plane = 0, int dx = 0, int dy = 0) {
    return {load_vec(c, field, plane, dx, dy), load_vec(c, field, plane + 3, dx, dy),
            load_vec(c, field, plane + 6, dx, dy)};
}

template <class C>
void store_mat(C& c, const Field& field, int plane, const MatOf<C>& m) {
    store_vec(c, field, plane, m.x);
    store_vec(c, field, plane + 3, m.y);
    store_vec(c, field, plane + 6, m.z);
}

// A node, as item kernels address it. Lists hold it packed into one int.
template <class Int>
struct Node {
    Int x;
    Int y;

    static Node unpack(const Int& packed) { return {packed & 0xffff, packed >> 16}; }
    Int packed() const { return x | (y << 16); }
    Node moved(const Int& dx, const Int& dy) const { return {x + dx, y + dy}; }
};

template <class C>
using NodeOf = Node<IntOf<C>>;

template <class C, class Array>
auto get_at(C& c, const GridOf<Array>& field, int plane, const NodeOf<C>& node) {
    return c.get(field.array, field.index(plane, node.x, node.y));
}

template <class C, class Array, class Value>
void put_at(C& c, const GridOf<Array>& field, int plane, const NodeOf<C>& node,
            const Value& value) {
    c.put(field.array, field.index(plane, node.x, node.y), value);
}

template <class C>
VecOf<C> get_vec(C& c, FloatArray array, const IntOf<C>& first, int step = 1) {
    return {c.get(array, first), c.get(array, first + step), c.get(array, first + 2 * step)};
}

template <class C>
void put_vec(C& c, FloatArray array, const IntOf<C>& first, const VecOf<C>& v, int step = 1) {
    c.put(array, first, v.x);
    c.put(array, first + step, v.y);
    c.put(array, first + 2 * step, v.z);
}

template <class C>
VecOf<C> get_vec_at(C& c, const Field& field, int plane, const NodeOf<C>& node) {
    return get_vec(c, field.array, field.index(plane, node.x, node.y), field.stride);
}

template <class C>
void put_vec_at(C& c, const Field& field, int plane, const NodeOf<C>& node, const VecOf<C>& v) {
    put_vec(c, field.array, field.index(plane, node.x, node.y), v, field.stride);
}

// Adds an entry to a list by write(slot), if there is room. `length` counts it either way. Returns
// whether there was none.
template <class C, class Write>
auto append(C& c, Counter length, int capacity, const Write& write) {
    const IntOf<C> slot = c.increment(length, IntOf<C>(1));
    c.when(slot < capacity, [&] { write(slot); });
    return slot >= capacity;
}

// Three variables that act as one vector.
template <class C>
class VecVariable {
public:
    VecVariable(C& c, const VecOf<C>& v)
        : x_(c.variable(v.x)), y_(c.variable(v.y)), z_(c.variable(v.z)) {}

    VecOf<C> get() const { return {x_.get(), y_.get(), z_.get()}; }
    void set(const VecOf<C>& v) {
        x_.set(v.x);
        y_.set(v.y);
        z_.set(v.z);
    }

private:
    using Variable = decltype(std::declval<C&>().variable(RealOf<C>(0.0f)));
    Variable x_;
    Variable y_;
    Variable z_;
};

}  // namespace tatter::solve
