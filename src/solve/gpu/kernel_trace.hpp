// What tracing one pass of a kernel finds out, and the contexts (see kernels/context.hpp) that do
// it.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <vector>

#include "math/traced.hpp"
#include "solve/gpu/pages.hpp"
#include "solve/memory.hpp"

namespace tatter::solve {

// Counters and totals appear in the code only as slots of the pass's Arguments, so all the passes
// of a kernel leave the same code.
struct KernelTrace {
    const char* name = "kernel";  // for error messages
    traced::Trace fetches;        // the loads of a grid kernel, which run before its code
    traced::Trace code;           // made last, so that traced values write to it
    std::set<int> pages;
    bool atomic_tallies = false;
    std::vector<int> counters;  // the index in each slot
    std::vector<int> totals_read;
    std::vector<int> totals_added;
};

class TracingContext {
public:
    using Real = traced::Real;
    using Int = traced::Int;
    using Mask = traced::Mask;

    TracingContext(const Pages& pages, KernelTrace& trace) : pages_(&pages), trace_(&trace) {}

    Real uniform(FloatArray array, int index) { return Real(element(array.id, index)); }
    Real total(Total total);
    void raise(Counter counter, Mask mask);

    Int item() const;
    static Real to_real(Int value);

protected:
    KernelTrace& trace() const { return *trace_; }
    traced::Trace& code() const { return trace_->code; }
    // The operands for `page{}[{}]`, followed by `value`.
    traced::Operands address(int array, Int index, traced::Operand value = {});
    traced::Operand element(int array, Int index);
    void set_element(int array, Int index, traced::Operand value);
    traced::Operand counter_index(Counter counter);

private:
    const Pages* pages_;
    KernelTrace* trace_;
};

// A grid has too few nodes to hide the wait for memory behind other threads. So all loads are moved
// to the start, where they overlap, and all stores are held back until `finish`.
class TracingGridContext : public TracingContext {
public:
    TracingGridContext(const Pages& pages, KernelTrace& trace, const Grid& grid);

    Real load(const Field& field, int plane, int dx = 0, int dy = 0);
    void store(const Field& field, int plane, Real value);
    Real take(const TallyField& field, int plane);
    void add(Total total, Real value);

    void finish();

private:
    // Of a field's entries, the one at `offset` from this node's first.
    struct Place {
        int array;
        int offset;
        int row_pitch;

        template <class Array>
        Place(const GridOf<Array>& field, int from_node)
            : array(field.array.id),
              offset(field.index(0, 0, 0) + from_node),
              row_pitch(field.row_pitch()) {}
        auto operator<=>(const Place&) const = default;
    };

    traced::Operands address_of(const Place& place, traced::Operand value);
    traced::Operand value_at(const Place& place);

    std::map<Place, traced::Operand> fetched_;
    std::map<Place, traced::Operand> stores_;
};

class TracingItemContext : public TracingContext {
public:
    TracingItemContext(const Pages& pages, KernelTrace& trace);

    Real get(FloatArray array, Int index) { return Real(element(array.id, index)); }
    Int get(IntArray array, Int index) { return Int(element(array.id, index)); }
    Int get(TallyArray array, Int index);
    void put(FloatArray array, Int index, Real value) {
        set_element(array.id, index, value.operand());
    }
    void put(IntArray array, Int index, Int value) {
        set_element(array.id, index, value.operand());
    }
    void accumulate(TallyArray array, Int index, Int value);
    void lower(TallyArray array, Int index, Int value);
    Int increment(Counter counter, Int amount);

    static Int to_int(Real value);
    static traced::Variable<Real> variable(Real initial) { return traced::Variable(initial); }
    static traced::Variable<Int> variable(Int initial) { return traced::Variable(initial); }

    static void when(Mask mask, const auto& body) { traced::when(mask, body); }
    static void loop(Int begin, Int end, const auto& body) { traced::loop(begin, end, body); }
    static void repeat_while(const auto& condition, const auto& body) {
        traced::repeat_while(condition, body);
    }
};

}  // namespace tatter::solve
