// The times that steps have taken, in a fixed space.
#pragma once

#include <cstddef>
#include <vector>

namespace tatter {

// When it is full it keeps every second one, so a long run is sampled evenly.
class Timings {
public:
    Timings() { kept_.reserve(capacity); }

    void add(double time) {
        if (count_++ % stride_ != 0) return;
        if (kept_.size() == capacity) {
            for (std::size_t i = 0; i < capacity / 2; ++i) kept_[i] = kept_[2 * i];
            kept_.resize(capacity / 2);
            stride_ *= 2;
        }
        kept_.push_back(time);
    }

    const std::vector<double>& kept() const { return kept_; }

private:
    static constexpr std::size_t capacity = 8192;

    std::vector<double> kept_;
    std::size_t count_ = 0;
    std::size_t stride_ = 1;
};

}  // namespace tatter
