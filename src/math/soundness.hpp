// Whether plain data that was copied from a file's bytes is fit to use. Until then a bool may be
// neither true nor false, so these look at its byte.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <type_traits>

namespace tatter {

inline bool is_flag_at(const void* byte) {
    return *static_cast<const unsigned char*>(byte) <= 1;
}

// Far enough from overflow to go on counting.
inline bool is_count(int count) {
    return count >= 0 && count < 1 << 30;
}

// A clock's, in seconds: up to thirty years.
inline bool is_time(double time) {
    return time >= 0 && time <= 1e9;
}

// Looks at bools and doubles, and into optionals, lists and vectors of them. A struct says for
// itself, in `bool is_sound() const`. Anything else passes.
template <class T>
bool is_sound(const T& value) {
    if constexpr (requires { value.is_sound(); }) {
        return value.is_sound();
    } else if constexpr (std::is_same_v<T, bool>) {
        return is_flag_at(&value);
    } else if constexpr (std::is_same_v<T, double>) {
        constexpr double largest = 1e15;  // its square fits a float
        return value >= -largest && value <= largest;
    } else if constexpr (requires { value.has_value(); }) {
        // libstdc++ and libc++ both put the flag straight after the value.
        return is_flag_at(reinterpret_cast<const char*>(&value) + sizeof(*value)) &&
               (!value || is_sound(*value));
    } else if constexpr (std::ranges::range<T>) {
        return std::ranges::all_of(value, [](const auto& item) { return is_sound(item); });
    } else if constexpr (requires { value.z; }) {
        return is_sound(value.x) && is_sound(value.y) && is_sound(value.z);
    } else if constexpr (requires { value.y; }) {
        return is_sound(value.x) && is_sound(value.y);
    } else {
        return true;
    }
}

template <class... Values>
bool are_sound(const Values&... values) {
    return (is_sound(values) && ...);
}

// For structs that hold nothing but doubles, and lists of them.
template <class T>
bool has_sound_doubles(const T& value) {
    if constexpr (std::ranges::range<T>) {
        return std::ranges::all_of(value, [](const auto& item) { return has_sound_doubles(item); });
    } else {
        return is_sound(std::bit_cast<std::array<double, sizeof(T) / sizeof(double)>>(value));
    }
}

}  // namespace tatter
