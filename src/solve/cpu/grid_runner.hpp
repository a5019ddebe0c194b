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
        const float* from = memory_.floats[field.array.id] + field.index(plane, x_ + dx, y_ + dy);
        if (dx == 0 && dy >= 0) prefetch_next_row(field, from);
        return Lanes::load(from);
    }
    void store(const Field& field, int plane, const Real& value) const {
        float* to = memory_.floats[field.array.id] + field.index(plane, x_, y_);
        prefetch_next_row(field, to);
        Lanes::store(to, kept(value));
    }
    Real take(const TallyField& field, int plane) const {
        return Lanes::take_ints(memory_.ints[field.array.id] + field.index(plane, x_, y_));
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
    // A pack uses up a cache line in each of more planes than the processor's own prefetcher
    // follows.
    static void prefetch_next_row(const Field& field, const float* here) {
        if (Lanes::count > 1 && field.planes > 3)
            __builtin_prefetch(here + field.row_pitch(), 0, 2);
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
