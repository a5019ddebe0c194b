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
        if (dx == 0 && dy >= 0) prefetch(field, plane, dy + 1);
        return Lanes::load(address(memory_.floats, field, plane, dy) + dx);
    }
    void store(const Field& field, int plane, const Real& value) const {
        prefetch(field, plane, 1);
        Lanes::store(address(memory_.floats, field, plane, 0), kept(value));
    }
    Real take(const TallyField& field, int plane) const {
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
    // A row's pointer plus a plane's offset, each shared by many loads. GridOf::index would cost
    // four integer instructions for every one of them.
    template <class T, class Array>
    T* address(T* const* arrays, const GridOf<Array>& field, int plane, int dy) const {
        T* const row = arrays[field.array.id] + (std::ptrdiff_t{field.index(0, 0, y_ + dy)} + x_);
        // The hint keeps the compiler from merging the two sums again.
        return static_cast<T*>(__builtin_assume_aligned(row, sizeof(T))) +
               (std::ptrdiff_t{field.stride} * plane);
    }

    // A pack uses up a cache line in each of more planes than the processor's own prefetcher
    // follows.
    [[gnu::always_inline]] void prefetch(const Field& field, int plane, int dy) const {
        if (Lanes::count > 1) __builtin_prefetch(address(memory_.floats, field, plane, dy), 0, 2);
    }

    Real kept(const Real& value) const { return select(inside_, value, Real(0.0f)); }

    HostMemory memory_;
    int x_ = 0;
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
