// Runs numbered tasks on a few threads, hundreds of times in a step.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace tatter::solve {

// Treats subnormal numbers as zero on this thread while it lives. Line solves decay into them,
// where processors are slow, and every thread must round alike.
class FlushSubnormals {
public:
    FlushSubnormals();
    ~FlushSubnormals();
    FlushSubnormals(const FlushSubnormals&) = delete;
    FlushSubnormals& operator=(const FlushSubnormals&) = delete;

private:
    std::uint64_t saved_ = 0;
};

class ThreadPool {
public:
    explicit ThreadPool(int threads);  // the caller is one of them
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    int threads() const { return static_cast<int>(shares_.size()); }

    // Calls task(index, thread) for each index below `count`, and returns when all are done.
    template <class Task>
    void run(int count, const Task& task) {
        run_erased(count, &task, [](const void* erased, int index, int thread) {
            (*static_cast<const Task*>(erased))(index, thread);
        });
    }

private:
    using Call = void (*)(const void*, int, int);

    // The tasks that a thread starts on, so that it meets the same rows in pass after pass. Others
    // take from it when they have finished their own. Holds the next index, and above it the end.
    struct alignas(64) Share {
        std::atomic<std::uint64_t> range{0};
    };

    void run_erased(int count, const void* task, Call call);
    void drain(int thread);
    void serve(int thread);

    std::vector<Share> shares_;
    const void* task_ = nullptr;
    Call call_ = nullptr;
    alignas(64) std::atomic<int> unfinished_{0};
    alignas(64) std::atomic<std::uint32_t> generation_{0};
    std::atomic<bool> stopping_{false};
    std::vector<std::thread> workers_;
};

}  // namespace tatter::solve
