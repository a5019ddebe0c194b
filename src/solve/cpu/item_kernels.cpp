// Runs item kernels as ordinary C++.
#include "solve/cpu/kernel_set.hpp"

namespace tatter::solve {
namespace {

template <class T>
struct Variable {
    T value;

    T get() const { return value; }
    void set(T next) { value = next; }
};

template <class Kernel>
constexpr bool is_scattering = requires { requires Kernel::scatters; };

// Tallies need no atomics here: only kernels that run on one thread write them.
template <bool Scatters>
struct ItemContext : HostMemory {
    using Real = float;
    using Int = int;

    int index = 0;

    int item() const { return index; }
    float get(FloatArray array, int at) const { return floats[array.id][at]; }
    int get(IntArray array, int at) const { return ints[array.id][at]; }
    int get(TallyArray array, int at) const { return ints[array.id][at]; }
    void put(FloatArray array, int at, float value) const { floats[array.id][at] = value; }
    void put(IntArray array, int at, int value) const { ints[array.id][at] = value; }

    void accumulate(TallyArray array, int at, int amount) const
        requires Scatters
    {
        int& sum = ints[array.id][at];
        sum = static_cast<int>(static_cast<unsigned>(sum) + static_cast<unsigned>(amount));
    }
    void lower(TallyArray array, int at, int value) const
        requires Scatters
    {
        ints[array.id][at] = min(ints[array.id][at], value);
    }
    int increment(Counter counter, int amount) const {
        return std::atomic_ref<int>(counters[counter.index])
            .fetch_add(amount, std::memory_order_relaxed);
    }

    static float to_real(int value) { return static_cast<float>(value); }
    static int to_int(float value) { return abs(value) < 2e9f ? static_cast<int>(value) : 0; }

    template <class T>
    static Variable<T> variable(T value) {
        return {value};
    }
    template <class Body>
    static void when(bool condition, const Body& body) {
        if (condition) body();
    }
    template <class Body>
    static void loop(int begin, int end, const Body& body) {
        for (int k = begin; k < end; ++k) body(k);
    }
    template <class Condition, class Body>
    static void repeat_while(const Condition& condition, const Body& body) {
        while (condition()) body();
    }
};

// The kernel is a copy, so that the compiler knows that no store changes it.
template <class Kernel>
[[gnu::flatten, gnu::noinline]] void run_range(const Kernel kernel, const HostMemory& memory,
                                               int begin, int end) {
    ItemContext<is_scattering<Kernel>> context = {memory};
    for (context.index = begin; context.index < end; ++context.index) kernel(context);
}

}  // namespace

void run_items(const ItemKernel& kernel, const HostMemory& memory, int begin, int end) {
    std::visit([&](const auto& each) { run_range(each, memory, begin, end); }, kernel);
}

bool scatters(const ItemKernel& kernel) {
    return std::visit([]<class Kernel>(const Kernel&) { return is_scattering<Kernel>; }, kernel);
}

}  // namespace tatter::solve
