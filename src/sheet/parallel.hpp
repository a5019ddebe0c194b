// A few pieces of independent work at once.
#pragma once

#include <future>
#include <vector>

namespace tatter {

inline constexpr int most_threads = 4;

// Calls `work(part)` for each part, on a thread of its own where the platform has threads. Starting
// one takes about 0.1 ms, so a part should take several times that.
template <class Work>
void in_parallel(int parts, const Work& work) {
#ifdef __EMSCRIPTEN__
    for (int part = 0; part < parts; ++part) work(part);
#else
    std::vector<std::future<void> > others;
    for (int part = 1; part < parts; ++part)
        others.push_back(std::async([&work, part] { work(part); }));
    work(0);
    for (std::future<void>& other : others) other.get();
#endif
}

}  // namespace tatter
