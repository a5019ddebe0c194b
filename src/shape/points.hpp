// Points of a sheet on their way through a stack of deformers.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace tatter::shape {

// Lengths are in the sheet's unit. It may start anywhere, such as on a simulated sheet.
template <class T>
struct Point {
    Vec3<T> position;
    // The derivatives of the position by the flat sheet's x and y.
    Vec3<T> along_x = {T(1.0f), T(0.0f), T(0.0f)};
    Vec3<T> along_y = {T(0.0f), T(1.0f), T(0.0f)};
    // From 0 to 1 over the flat sheet. No deformer changes them.
    T u = T(0.5f);
    T v = T(0.5f);

    static constexpr int moved_numbers = 9;
    static constexpr int numbers = 11;

    // `read(n)` gives number n, in the order of the members.
    template <class Read>
    static Point from(const Read& read) {
        return {{read(0), read(1), read(2)},
                {read(3), read(4), read(5)},
                {read(6), read(7), read(8)},
                read(9),
                read(10)};
    }

    // Calls `write(n, value)` for each of the numbers that deformers change.
    template <class Write>
    void store_moved(const Write& write) const {
        const auto store = [&](int first, const Vec3<T>& vector) {
            write(first, vector.x);
            write(first + 1, vector.y);
            write(first + 2, vector.z);
        };
        store(0, position);
        store(3, along_x);
        store(6, along_y);
    }
};

template <class To, class From>
Point<To> point_cast(const Point<From>& point) {
    return {vec_cast<To>(point.position), vec_cast<To>(point.along_x), vec_cast<To>(point.along_y),
            static_cast<To>(point.u), static_cast<To>(point.v)};
}

// Two unit vectors at right angles, even where a deformer has pinched the sheet to nothing.
struct Facing {
    Vec3d normal;   // of the front
    Vec3d tangent;  // along the sheet's x
};
Facing facing(const Vec3d& along_x, const Vec3d& along_y);

// Many points, in blocks that hold each number of `lanes` points side by side.
class Points {
public:
    static constexpr std::size_t lanes = 16;
    static constexpr std::size_t block_floats = lanes * Point<float>::numbers;

    explicit Points(std::size_t count = 0)
        : count_(count), floats_((count + lanes - 1) / lanes * block_floats) {}

    std::size_t size() const { return count_; }
    std::span<float> floats() { return floats_; }

    Point<float> get(std::size_t index) const {
        return Point<float>::from([&](int number) { return floats_[place(index, number)]; });
    }
    void set(std::size_t index, const Point<float>& point) {
        point.store_moved([&](int number, float value) { floats_[place(index, number)] = value; });
        floats_[place(index, Point<float>::moved_numbers)] = point.u;
        floats_[place(index, Point<float>::moved_numbers + 1)] = point.v;
    }

private:
    static std::size_t place(std::size_t index, int number) {
        return (index / lanes * block_floats) + (number * lanes) + (index % lanes);
    }

    std::size_t count_;
    std::vector<float> floats_;
};

}  // namespace tatter::shape
