// The seven deformers, each once, as branch-free maps of a point and its derivatives. T is double,
// float, a SIMD pack or a traced value. A map's members are the numbers that program.cpp works out
// from the options, so they are all of type T.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "math/dual.hpp"
#include "shape/program.hpp"

namespace tatter::shape {

template <class T>
struct DualPoint {
    Dual<T> x;
    Dual<T> y;
    Dual<T> z;
    Dual<T> u;
    Dual<T> v;
};

// The line where (x, y) . (ex, ey) = offset.
template <class T>
struct Axis {
    T ex;
    T ey;
    T offset;

    Dual<T> distance(const DualPoint<T>& p) const { return (p.x * ex) + (p.y * ey) - offset; }
    Dual<T> beyond(const DualPoint<T>& p) const { return at_least(distance(p), T(0.0f)); }
    void move(DualPoint<T>& p, const Dual<T>& onward, const Dual<T>& up) const {
        p.x = p.x + (onward * ex);
        p.y = p.y + (onward * ey);
        p.z = p.z + up;
    }
};

// The sine and 1 - cosine of an angle, from its half, which loses no digits when it is small.
template <class T>
struct Turn {
    Dual<T> sine;
    Dual<T> versine;

    explicit Turn(const Dual<T>& half_angle) {
        const SinCos<T> half = sin_cos(half_angle.value);
        const T sin = T(2.0f) * half.sin * half.cos;
        const T versin = T(2.0f) * half.sin * half.sin;
        sine = half_angle.through(sin, T(2.0f) - (T(2.0f) * versin));
        versine = half_angle.through(versin, T(2.0f) * sin);
    }
};

// A cylinder that touches the sheet's plane along an axis; in front of it if the radius is above 0.
template <class T>
struct Cylinder {
    Axis<T> axis;
    T radius;
    T half_curvature;

    Turn<T> wrap(DualPoint<T>& p, const Dual<T>& length) const {
        const Turn<T> turn(length * half_curvature);
        const Dual<T> arm = radius - p.z;
        axis.move(p, (arm * turn.sine) - length, arm * turn.versine);
        return turn;
    }
};

// An Archimedean spiral about a fixed centre, from the outside in, and then a circle at its core.
template <class T>
struct RollMap {
    Axis<T> axis;
    T radius;
    T pitch;          // radius lost per radian
    T spiral_length;  // of paper, before the core
    T core_curvature;

    void operator()(DualPoint<T>& p) const {
        const Dual<T> wound = axis.beyond(p);
        const Dual<T> spiral = at_most(wound, spiral_length);
        // The angle that solves length = radius angle - pitch angle^2 / 2.
        const T inner = sqrt((radius * radius) - (T(2.0f) * pitch * spiral.value));
        const Dual<T> angle =
            spiral.through(T(2.0f) * spiral.value / (radius + inner), T(1.0f) / inner);
        const Turn<T> turn((angle + ((wound - spiral) * core_curvature)) * T(0.5f));
        const Dual<T> sunk = angle * pitch;
        const Dual<T> arm = radius - (sunk + p.z);
        axis.move(p, (arm * turn.sine) - wound, sunk + (arm * turn.versine));
    }
};

template <class T>
struct CurlMap {
    Cylinder<T> cylinder;

    void operator()(DualPoint<T>& p) const { cylinder.wrap(p, cylinder.axis.beyond(p)); }
};

template <class T>
struct BendMap {
    Cylinder<T> cylinder;

    void operator()(DualPoint<T>& p) const { cylinder.wrap(p, cylinder.axis.distance(p)); }
};

template <class T>
struct FoldMap {
    Cylinder<T> hinge;
    T hinge_length;

    void operator()(DualPoint<T>& p) const {
        const Dual<T> beyond = hinge.axis.beyond(p);
        const Dual<T> bent = at_most(beyond, hinge_length);
        const Dual<T> flap = beyond - bent;
        const Turn<T> turn = hinge.wrap(p, bent);
        hinge.axis.move(p, (flap * turn.versine) * T(-1.0f), flap * turn.sine);
    }
};

template <class T>
struct WaveMap {
    T wavenumber_x;
    T wavenumber_y;
    T phase;  // both within half a turn of 0, however late the time
    T overtone_phase;
    T amplitude;  // at u = v = 0
    T amplitude_per_u;
    T amplitude_per_v;

    void operator()(DualPoint<T>& p) const {
        const Dual<T> along = (p.x * wavenumber_x) + (p.y * wavenumber_y);
        const Dual<T> ripple =
            sin_cos(along + phase).sin + (sin_cos((along * T(2.7)) + overtone_phase).sin * T(0.35));
        p.z = p.z + (((p.u * amplitude_per_u) + (p.v * amplitude_per_v) + amplitude) * ripple);
    }
};

template <class T>
struct DrapeMap {
    T drop;  // the share of the height from the pinned edge, at v = 0
    T drop_per_v;
    T falloff;
    T amplitude;
    T phase_per_u;
    T overtone;
    T gather;

    void operator()(DualPoint<T>& p) const {
        const Dual<T> freedom = power(at_least((p.v * drop_per_v) + drop, T(0.0f)), falloff);
        const Dual<T> phase = p.u * phase_per_u;
        const Dual<T> pleat =
            sin_cos(phase).sin + (sin_cos((phase * T(1.7)) + T(2.1)).sin * overtone);
        p.z = p.z + (freedom * pleat * amplitude);
        p.x = p.x * (T(1.0f) - (freedom * gather));
    }
};

// Facets over the Voronoi cells of a jittered lattice, raised and sunk in turn.
template <class T>
struct CrumpleMap {
    T scale;
    T relief;
    T shrink;
    T seed;

    struct Site {
        T x;
        T y;
        T distance_squared;

        template <class Mask>
        Site unless(const Mask& mask, const Site& other) const {
            return {select(mask, other.x, x), select(mask, other.y, y),
                    select(mask, other.distance_squared, distance_squared)};
        }
    };

    Site site_of(const T& i, const T& j, const T& from_x, const T& from_y) const {
        const T a = modulo((T(37.0f) * i) + (T(17.0f) * j) + (T(5.0f) * seed), 64);
        const T b = modulo((T(23.0f) * i) + (T(41.0f) * j) + (T(11.0f) * seed), 64);
        const T x = i + (T(0.2) + (T(0.1) * modulo(T(13.0f) * a, 7)));
        const T y = j + (T(0.2) + (T(0.06) * modulo(T(29.0f) * b, 11)));
        return {x, y, square(x - from_x) + square(y - from_y)};
    }

    void operator()(DualPoint<T>& p) const {
        const Dual<T> x = p.x * scale;
        const Dual<T> y = p.y * scale;
        const T column = round_down(x.value);
        const T row = round_down(y.value);
        Site first = {column, row, T(1e9f)};
        Site second = first;
        for (const float down : {-1.0f, 0.0f, 1.0f}) {
            for (const float across : {-1.0f, 0.0f, 1.0f}) {
                const Site site = site_of(column + T(across), row + T(down), x.value, y.value);
                const auto is_first = site.distance_squared < first.distance_squared;
                second = second.unless(site.distance_squared < second.distance_squared, site)
                             .unless(is_first, first);
                first = first.unless(is_first, site);
            }
        }
        const T odd = modulo(round_down(first.x) + round_down(first.y) + seed, 2);
        const Dual<T> depth =
            magnitude(x - second.x, y - second.y) - magnitude(x - first.x, y - first.y);
        p.z = p.z + (depth * (relief - (T(2.0f) * relief * odd)));
        p.x = p.x * shrink;
        p.y = p.y * shrink;
    }
};

// The inverses of the width and the height are the slopes of u and v.
template <class T, class Map>
void apply(const Map& map, const T& per_width, const T& per_height, Point<T>& point) {
    const auto dual = [&](int axis) {
        return Dual<T>{point.position[axis], point.along_x[axis], point.along_y[axis]};
    };
    DualPoint<T> p = {
        dual(0), dual(1), dual(2), {point.u, per_width, T(0.0f)}, {point.v, T(0.0f), per_height}};
    map(p);
    point.position = {p.x.value, p.y.value, p.z.value};
    point.along_x = {p.x.dx, p.y.dx, p.z.dx};
    point.along_y = {p.x.dy, p.y.dy, p.z.dy};
}

// `read(n)` gives the map's number n.
template <template <class> class Map, class Read>
auto read_map(const Read& read) {
    return [&]<std::size_t... N>(std::index_sequence<N...>) {
        return std::bit_cast<Map<decltype(read(0))>>(std::array{read(N)...});
    }(std::make_index_sequence<sizeof(Map<double>) / sizeof(double)>());
}

// Calls `use` with the map of this kind.
template <class Read, class Use>
void with_map(Kind kind, const Read& read, const Use& use) {
    switch (kind) {
        case Kind::roll:
            return use(read_map<RollMap>(read));
        case Kind::curl:
            return use(read_map<CurlMap>(read));
        case Kind::bend:
            return use(read_map<BendMap>(read));
        case Kind::fold:
            return use(read_map<FoldMap>(read));
        case Kind::wave:
            return use(read_map<WaveMap>(read));
        case Kind::drape:
            return use(read_map<DrapeMap>(read));
        case Kind::crumple:
            return use(read_map<CrumpleMap>(read));
        case Kind::custom:
            return;  // see Program::calls_host
    }
}

}  // namespace tatter::shape
