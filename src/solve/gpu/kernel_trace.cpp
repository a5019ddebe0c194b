#include "solve/gpu/kernel_trace.hpp"

#include <algorithm>

namespace tatter::solve {
namespace {

using traced::Int;
using traced::Operand;
using traced::Operands;
using traced::Real;

// Slots are packed four to a vector. Gives the operands for `[{}][{}]`, followed by `value`.
Operands slot_operands(std::size_t slot, Operand value = {}) {
    const auto number = static_cast<int>(slot);
    return {Operand::numeral(number / 4), Operand::numeral(number % 4), value};
}

std::size_t new_slot(std::vector<int>& slots, int index) {
    slots.push_back(index);
    return slots.size() - 1;
}

}  // namespace

Real TracingContext::total(Total total) {
    return Real(code().compute("totals_read[{}][{}]",
                               slot_operands(new_slot(trace_->totals_read, total.index))));
}

void TracingContext::raise(Counter counter, Mask mask) {
    traced::when(mask, [&] {
        code().statement("atomicStore(&counters[{}], 1i);", {counter_index(counter)});
    });
}

Int TracingContext::item() const {
    return Int(code().compute("item"));
}

Real TracingContext::to_real(Int value) {
    return Real(apply(traced::Operation::to_real, value.operand()));
}

Operands TracingContext::address(int array, Int index, Operand value) {
    const Placement& at = pages_->placement(array);
    trace_->pages.insert(at.page);
    return {Operand::numeral(at.page), (index + at.first).operand(), value};
}

Operand TracingContext::element(int array, Int index) {
    return code().read(array, "page{}[{}]", address(array, index));
}

void TracingContext::set_element(int array, Int index, Operand value) {
    code().write(array, "page{}[{}] = {};", address(array, index, value));
}

Operand TracingContext::counter_index(Counter counter) {
    return code().compute("arguments.counters[{}][{}]",
                          slot_operands(new_slot(trace_->counters, counter.index)));
}

TracingGridContext::TracingGridContext(const Pages& pages, KernelTrace& trace, const Grid& grid)
    : TracingContext(pages, trace) {
    const Operand width = Int(grid.width).operand();
    trace.fetches.statement("let x = item % {}; let y = item / {};", {width, width});
}

// The operands for `page{}[y * {} + x + {}]`, followed by `value`.
Operands TracingGridContext::address_of(const Place& place, Operand value) {
    const Operands in_page = address(place.array, place.offset);
    return {in_page[0], Int(place.row_pitch).operand(), in_page[1], value};
}

Operand TracingGridContext::value_at(const Place& place) {
    if (const auto stored = stores_.find(place); stored != stores_.end()) {
        return stored->second;
    }
    const auto [fetched, is_new] =
        fetched_.try_emplace(place, Operand::numeral(static_cast<int>(fetched_.size())));
    if (is_new) {
        const Operands at = address_of(place, {});
        trace().fetches.statement("let fetched{} = page{}[y * {} + x + {}];",
                                  {fetched->second, at[0], at[1], at[2]});
    }
    return code().compute("fetched{}", {fetched->second});
}

Real TracingGridContext::load(const Field& field, int plane, int dx, int dy) {
    return Real(value_at({field, field.offset(plane, dx, dy)}));
}

void TracingGridContext::store(const Field& field, int plane, Real value) {
    stores_[{field, field.offset(plane)}] = value.operand();
}

Real TracingGridContext::take(const TallyField& field, int plane) {
    const Place place = {field, field.offset(plane)};
    const Int taken(value_at(place));
    stores_[place] = Int(0).operand();
    return to_real(taken);
}

void TracingGridContext::add(Total total, Real value) {
    std::vector<int>& slots = trace().totals_added;
    const auto known = std::ranges::find(slots, total.index);
    const std::size_t slot =
        known != slots.end() ? known - slots.begin() : new_slot(slots, total.index);
    code().statement("totals_added[{}][{}] += {};", slot_operands(slot, value.operand()));
}

void TracingGridContext::finish() {
    // To save registers a driver moves each load down to its first use, but not past a store that
    // it cannot rule out.
    for (const int page : trace().pages) {
        trace().fetches.statement("if (arguments.never != 0) { page{}[item] = 0; }",
                                  {Operand::numeral(page)});
    }
    for (const auto& [place, value] : stores_) {
        code().statement("page{}[y * {} + x + {}] = {};", address_of(place, value));
    }
}

TracingItemContext::TracingItemContext(const Pages& pages, KernelTrace& trace)
    : TracingContext(pages, trace) {
    trace.atomic_tallies = true;
}

Int TracingItemContext::get(TallyArray array, Int index) {
    return Int(code().perform("atomicLoad(&page{}[{}])", address(array.id, index)));
}

void TracingItemContext::accumulate(TallyArray array, Int index, Int value) {
    code().statement("atomicAdd(&page{}[{}], {});", address(array.id, index, value.operand()));
}

void TracingItemContext::lower(TallyArray array, Int index, Int value) {
    code().statement("atomicMin(&page{}[{}], {});", address(array.id, index, value.operand()));
}

Int TracingItemContext::increment(Counter counter, Int amount) {
    return Int(
        code().perform("atomicAdd(&counters[{}], {})", {counter_index(counter), amount.operand()}));
}

Int TracingItemContext::to_int(Real value) {
    return Int(apply(traced::Operation::to_int, value.operand()));
}

}  // namespace tatter::solve
