// A 64-bit fingerprint of plain data. It detects accidents, not forgery.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "math/noise.hpp"

namespace tatter {

class Hash {
public:
    // T must have no padding.
    template <class T>
    Hash& add(const T& value) {
        return add_bytes(std::as_bytes(std::span(&value, 1)));
    }
    template <class T>
    Hash& add(const std::vector<T>& values) {
        return add_bytes(std::as_bytes(std::span(values)));
    }

    std::uint64_t value() const { return state_; }

private:
    Hash& add_bytes(std::span<const std::byte> bytes) {
        state_ = scramble(state_ + bytes.size());
        for (std::size_t at = 0; at < bytes.size(); at += sizeof(state_)) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes[at], min(sizeof(word), bytes.size() - at));
            state_ = scramble(state_ ^ word) + 1;
        }
        return *this;
    }

    std::uint64_t state_ = 0;
};

}  // namespace tatter
