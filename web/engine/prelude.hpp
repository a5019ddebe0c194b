// Comes before every source in the browser's build. It is compiled once, which halves the build.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

// The parts of C++20 that Emscripten's libc++ lacks.
namespace std {

from_chars_result from_chars(const char* first, const char* last, double& value);

// For one thread.
template <class T>
class atomic_ref {
public:
    explicit atomic_ref(T& value) : value_(value) {}

    T load(memory_order /*order*/) const { return value_; }
    void store(T value, memory_order /*order*/) const { value_ = value; }
    T fetch_add(T amount, memory_order /*order*/) const {
        return std::exchange(value_, value_ + amount);
    }

private:
    T& value_;
};

}  // namespace std
