// Runs grid kernels along rows. `Lanes` is ScalarLanes or PackLanes.
#pragma once

#include "solve/cpu/kernel_set.hpp"

namespace tatter::solve {

template <class Lanes>
class GridContext {
public:
    using Real = typename Lanes::Real;
    using Mask = typename Lanes::Mask;

    GridContext(const HostMemory& memory, int y) : memory_(memory), y_(y) {}

    void move_to(int x) {
        x_ = x;
        inside_ = Lanes::first(memory_.grid.width - x);
        added_ = 0;
    }

    Real uniform(FloatArray array, int index) const { return memory_.uniform(array, index); }
    Real total(Total total) const { return memory_.total(total); }
    void raise(Counter counter, const Mask& mask) const {
        memory_.raise(counter, Lanes::any(mask && inside_));
    }

    Real load(const Field& field, int plane, int dx = 0, int dy = 0) const {
        if (dx == 0 && dy >= 0) prefetch(memory_.floats, field, plane, dy + 1);
        return Lanes::load(address(memory_.floats, field, plane, dy) + dx);
    }
    void store(const Field& field, int plane, const Real& value) const {
        prefetch(memory_.floats, field, plane, 1);
        Lanes::store(address(memory_.floats, field, plane, 0), kept(value));
    }
    Real take(const TallyField& field, int plane) const {
        prefetch(memory_.ints, field, plane, 1);
        return Lanes::take_ints(address(memory_.ints, field, plane, 0));
    }
    void add(Total total, const Real& value) {
        totals_[added_] = total;
        sums_[added_] = sums_[added_] + kept(value);
        ++added_;
    }

    RowSums row_sums() const {
        return {added_, totals_, {Lanes::sum(sums_[0]), Lanes::sum(sums_[1])}};
    }

private:
    // Three planes share a pointer, so most loads need no instruction for their address.
    template <class T, class Array>
    T* address(T* const* arrays, const GridOf<Array>& field, int plane, int dy) const {
        T* const first = arrays[field.array.id] + field.index(plane - (plane % 3), 0, y_ + dy);
        return opaque(first + x_) + (std::ptrdiff_t{field.stride} * (plane % 3));
    }

    // Keeps the compiler from making a sum of its own for each load, which it has no registers for.
    template <class T>
    static T* opaque(T* pointer) {
#ifndef __EMSCRIPTEN__
        if constexpr (Lanes::count > 1) asm("" : "+r"(pointer));
#endif
        return pointer;
    }

    // A row has more planes than the processor's own prefetcher follows. It is one block of memory,
    // and each load of this row asks for a further share of the next.
    template <class T, class Array>
    [[gnu::always_inline]] void prefetch(T* const* arrays, const GridOf<Array>& field, int plane,
                                         int dy) const {
        if (plane * Lanes::count % Grid::alignment != 0) return;
        T* const row = arrays[field.array.id] + field.index(0, 0, y_ + dy);
        Lanes::prefetch(opaque(row + (x_ * field.planes)) + (std::ptrdiff_t{plane} * Lanes::count));
    }

    Real kept(const Real& value) const { return select(inside_, value, Real(0.0f)); }

    HostMemory memory_;
    std::ptrdiff_t x_ = 0;
    int y_;
    int added_ = 0;
    Mask inside_ = Lanes::first(0);
    std::array<Total, RowSums::most> totals_;
    std::array<Real, RowSums::most> sums_ = {Real(0.0f), Real(0.0f)};
};

// The kernel is a copy, so that the compiler knows that no store changes it.
template <class Lanes, class Kernel>
[[gnu::flatten, gnu::noinline]] void run_kernel_rows(const Kernel kernel, const HostMemory& memory,
                                                     int begin, int end, RowSums* by_row) {
    for (int y = begin; y < end; ++y) {
        GridContext<Lanes> context(memory, y);
        for (int x = 0; x < memory.grid.width; x += Lanes::count) {
            context.move_to(x);
            kernel(context);
        }
        by_row[y] = context.row_sums();
    }
}

template <class Lanes>
[[gnu::flatten]] void run_rows(const GridKernel& kernel, const HostMemory& memory, int begin,
                               int end, RowSums* by_row) {
    std::visit([&](const auto& each) { run_kernel_rows<Lanes>(each, memory, begin, end, by_row); },
               kernel);
}

}  // namespace tatter::solve
