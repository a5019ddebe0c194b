// Checks of what a host passes in. Each throws a KeyError for `name`.
#pragma once

#include <tatter/context.h>

#include <cmath>
#include <cstring>
#include <span>
#include <string>

#include "math/vec.hpp"
#include "scene/input_error.hpp"
#include "scene/tuples.hpp"

namespace tatter::api {

inline constexpr double farthest = 1000;  // m, as in scene files

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) throw KeyError(name, "must not be null");
    return *pointer;
}

// Where a result goes. It is cleared first, so call this before anything else can fail.
template <class T>
T& output(T* pointer, const char* name) {
    return required(pointer, name) = T{};
}

inline std::string text_of(const char* text, const char* name) {
    return &required(text, name);
}

template <class T>
std::span<const T> items_of(const T* first, std::size_t count, std::size_t most, const char* name) {
    if (count > most) throw KeyError(name, "must have at most " + std::to_string(most) + " items");
    return count == 0 ? std::span<const T>() : std::span(&required(first, name), count);
}

inline double finite(double value, const char* name) {
    if (!std::isfinite(value)) throw KeyError(name, "must be finite");
    return value;
}

inline double duration(double seconds, const char* name) {
    if (finite(seconds, name) < 0) throw KeyError(name, "must not be negative");
    return seconds;
}

inline double coordinate(double metres, const char* name) {
    if (std::abs(finite(metres, name)) > farthest) {
        throw KeyError(name, "must be from -1000 to 1000 m");
    }
    return metres;
}

inline Pair place(tt_vec2 v, const char* name) {
    return {coordinate(v.x, name), coordinate(v.y, name)};
}

inline Vec3d place(tt_vec3 v, const char* name) {
    return {coordinate(v.x, name), coordinate(v.y, name), coordinate(v.z, name)};
}

inline Vec3d finite(tt_vec3 v, const char* name) {
    return {finite(v.x, name), finite(v.y, name), finite(v.z, name)};
}

inline int index_below(int index, std::size_t count, const char* name) {
    if (index < 0 || static_cast<std::size_t>(index) >= count) {
        throw KeyError(name, "is " + std::to_string(index) + ", but there are " +
                                 std::to_string(count) + ", counted from 0");
    }
    return index;
}

// C lets an enum hold any int, and C++ does not, so it is read as one.
template <class Enum>
int choice(const Enum& value, Enum last, const char* name) {
    int number = 0;
    static_assert(sizeof(number) == sizeof(value));
    std::memcpy(&number, &value, sizeof(number));
    if (number < 0 || number > static_cast<int>(last)) {
        throw KeyError(name, "is " + std::to_string(number) + ", which is not one of its values");
    }
    return number;
}

inline tt_vec2 to_c(const Pair& v) {
    return {v[0], v[1]};
}

inline tt_vec3 to_c(const Vec3d& v) {
    return {v.x, v.y, v.z};
}

}  // namespace tatter::api
