#include "solve/cpu/thread_pool.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tatter::solve {
namespace {

// Passes follow each other within microseconds, sooner than a sleeping thread could wake.
constexpr int spins_before_sleep = 4000;

#ifdef __x86_64__
constexpr std::uint64_t flush_bits = 0x8040;  // MXCSR: flush to zero, denormals are zero
std::uint64_t float_mode() {
    return _mm_getcsr();
}
void set_float_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}
void relax() {
    _mm_pause();
}
#else
constexpr std::uint64_t flush_bits = 0;
std::uint64_t float_mode() {
    return 0;
}
void set_float_mode(std::uint64_t /*mode*/) {}
void relax() {}
#endif

}  // namespace

FlushSubnormals::FlushSubnormals() : saved_(float_mode()) {
    set_float_mode(saved_ | flush_bits);
}

FlushSubnormals::~FlushSubnormals() {
    set_float_mode(saved_);
}

ThreadPool::ThreadPool(int threads) : shares_(threads) {
    for (int thread = 1; thread < threads; ++thread) {
        workers_.emplace_back([this, thread] { serve(thread); });
    }
}

ThreadPool::~ThreadPool() {
    stopping_ = true;
    ++generation_;
    generation_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run_erased(int count, const void* task, Call call) {
    if (count <= 1 || workers_.empty()) {
        for (int index = 0; index < count; ++index) call(task, index, 0);
        return;
    }
    task_ = task;
    call_ = call;
    unfinished_ = count;
    const auto boundary = [&](int share) {
        return static_cast<std::uint64_t>(count) * share / threads();
    };
    for (int share = 0; share < threads(); ++share) {
        shares_[share].range = boundary(share) | (boundary(share + 1) << 32);
    }
    ++generation_;
    generation_.notify_all();
    drain(0);
    for (int spins = 0; unfinished_ != 0; ++spins) {
        spins < spins_before_sleep ? relax() : std::this_thread::yield();
    }
}

void ThreadPool::drain(int thread) {
    for (int turn = 0; turn < threads(); ++turn) {
        std::atomic<std::uint64_t>& range = shares_[(thread + turn) % threads()].range;
        std::uint64_t seen = range;
        while ((seen & 0xffffffff) < (seen >> 32)) {
            if (!range.compare_exchange_weak(seen, seen + 1)) continue;
            call_(task_, static_cast<int>(seen & 0xffffffff), thread);
            --unfinished_;
            seen = range;
        }
    }
}

void ThreadPool::serve(int thread) {
    const FlushSubnormals flush;
    std::uint32_t served = 0;
    while (true) {
        for (int spins = 0; generation_ == served && spins < spins_before_sleep; ++spins) relax();
        generation_.wait(served);
        served = generation_;
        if (stopping_) return;
        drain(thread);
    }
}

}  // namespace tatter::solve
