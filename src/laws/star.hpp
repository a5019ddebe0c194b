// The elements around one node of a woven sheet, as a function of its four arms: the vectors to its
// neighbours at +x, +y, -x and -y. A node owns the spans along the first two, the bending of both
// yarns through it, and the shear of its four corners. Every energy of the weave is in one star.
#pragma once

#include <array>

#include "laws/arm.hpp"
#include "laws/crossing.hpp"
#include "laws/yarn.hpp"
#include "math/vec.hpp"

namespace tatter::laws {

struct Cloth {
    std::array<Yarn, 2> yarn;        // running along x (picks) and along y (warps)
    std::array<float, 2> span = {};  // m between nodes
    Crossings crossings;
    float bending_damping = 0;  // s
};

template <class Real>
struct Span {
    Real yarns;          // sound yarns that would carry the same load
    Real solid;          // sound yarns that would have the same cross-section
    Real slip;           // m added to its length by yarns pulling out
    Real inverse_gauge;  // 1/m of free length, which a clamp can cut short
    Real last_strain;    // at the start of the step
    // What the last linear solve expected the strain to become. A linear update stretches whatever
    // it turns, and tension that is only that error must not stiffen the next update.
    Real expected_strain;
};

template <class Real>
struct Hinge {
    Real stiffness;  // N m
    Real last_bend;
};

template <class Real>
struct Corner {
    Real area;     // m^2 of sound cloth that would resist shear as much
    Real locking;  // chord
};

template <class Real>
struct Star {
    std::array<Arm<Real>, 4> arms;
    std::array<Span<Real>, 2> spans;
    std::array<Hinge<Real>, 2> hinges;
    std::array<Corner<Real>, 4> corners;  // k lies between arms k and k + 1
};

// The energy, its gradient by each arm, and a positive semidefinite stand-in for its Hessian that
// is exact where the cloth is unstressed.
template <class Real>
struct StarResponse {
    Real energy = Real(0.0f);
    std::array<Vec3<Real>, 4> gradient;
    std::array<Mat3<Real>, 4> own;       // arm k with itself
    std::array<Mat3<Real>, 4> next;      // arm k with arm k + 1
    std::array<Mat3<Real>, 2> opposite;  // arm k with arm k + 2
};

template <class Real>
Real span_strain(const Real& length, float rest, const Real& slip, const Real& inverse_gauge) {
    return (length - rest - slip) * inverse_gauge;
}

// cos^2 of half the turning angle, kept off zero so that a dead fold has a finite force.
template <class Real>
Real half_turn_cosine_squared(const Arm<Real>& a, const Arm<Real>& b) {
    const Vec3<Real> chord = a.direction - b.direction;
    return max(0.25f * dot(chord, chord), Real(0.02f));
}

// 2 tan(angle / 2) of a discrete elastic rod, which unlike a second difference resists a dead fold.
template <class Real>
Real bend(const Arm<Real>& a, const Arm<Real>& b) {
    const Vec3<Real> kink = a.direction + b.direction;
    return sqrt((dot(kink, kink) + 1e-16f) / half_turn_cosine_squared(a, b));
}

template <int Axis, class Real>
void add_span(const Cloth& cloth, const Star<Real>& star, const Real& rate,
              StarResponse<Real>& out) {
    const Yarn& yarn = cloth.yarn[Axis];
    const float rest = cloth.span[Axis];
    const Arm<Real>& arm = star.arms[Axis];
    const Span<Real>& span = star.spans[Axis];
    const Real strain = span_strain(arm.length, rest, span.slip, span.inverse_gauge);
    // The law is linearised at the strain that is believed (as in a mixed formulation), so one
    // update removes the rest. A length that has pulled out buckles at Euler's load, which goes as
    // 1 / L^2.
    const Real believed = min(strain, positive_part(span.expected_strain));
    const Response<Real> elastic =
        axial_response(yarn, believed, square(rest / (span.slip + rest)));
    const Real doubted = elastic.stiffness * (strain - believed);
    const Response<Real> jam = jamming(yarn, arm.length * (1 / rest));
    const Real viscous = yarn.viscosity * rate;
    const Real change = strain - span.last_strain;

    const Real force =
        span.yarns * (elastic.force + doubted + viscous * change) + span.solid * jam.force;
    const Real along = span.yarns * (elastic.stiffness + viscous) * span.inverse_gauge +
                       span.solid * jam.stiffness * (1 / rest);
    // Half of the doubted tension still steadies the span, which keeps an update from turning it
    // too far.
    const Real across =
        span.yarns * (positive_part(elastic.force) + 0.5f * doubted) * arm.inverse_length;
    out.energy = out.energy + span.solid * jam.energy * rest +
                 span.yarns * (elastic.energy + 0.5f * viscous * change * change) /
                     max(span.inverse_gauge, Real(1e-6f));
    out.gradient[Axis] += arm.direction * force;
    out.own[Axis] += axial(arm.direction, along, across);
}

// Kelvin-Voigt damping acts on the bend's size, so that it does not brake a rigid rotation.
template <int Axis, class Real>
void add_hinge(const Cloth& cloth, const Star<Real>& star, const Real& rate,
               StarResponse<Real>& out) {
    const Arm<Real>& a = star.arms[Axis];
    const Arm<Real>& b = star.arms[Axis + 2];
    const Hinge<Real>& hinge = star.hinges[Axis];
    const Real slope = 1.0f / half_turn_cosine_squared(a, b);  // of the bend, by the angle
    const Real amount = bend(a, b);
    const Real change = amount - hinge.last_bend;
    const Real damping = hinge.stiffness * rate * cloth.bending_damping;
    const Real moment = hinge.stiffness * amount + damping * change;
    out.energy =
        out.energy + 0.5f * (hinge.stiffness * amount * amount + damping * change * change);

    const Vec3<Real> pull = (a.direction + b.direction) * (moment * slope * slope / amount);
    out.gradient[Axis] += a.across(pull) * a.inverse_length;
    out.gradient[Axis + 2] += b.across(pull) * b.inverse_length;

    // Penalises the difference between the arms' turns, once one is parallel-transported to the
    // other.
    const Real stiffness =
        slope * ((hinge.stiffness + damping) * slope + 0.5f * positive_part(moment) * amount);
    const Vec3<Real> toward_b = a.across(b.direction);
    const Mat3<Real> transport = axial(a.direction, Real(0.0f), Real(1.0f)) -
                                 outer(toward_b, b.direction) +
                                 outer(toward_b * (0.5f * slope), b.across(a.direction));
    out.own[Axis] += axial(a.direction, Real(0.0f), stiffness * square(a.inverse_length));
    out.own[Axis + 2] += axial(b.direction, Real(0.0f), stiffness * square(b.inverse_length));
    out.opposite[Axis] = transport * (stiffness * a.inverse_length * b.inverse_length);
}

template <int K, class Real>
void add_corner(const Cloth& cloth, const Star<Real>& star, StarResponse<Real>& out) {
    constexpr int next = (K + 1) % 4;
    const Arm<Real>& a = star.arms[K];
    const Arm<Real>& b = star.arms[next];
    const Corner<Real>& corner = star.corners[K];
    const Real sine = clamp(dot(a.direction, b.direction), -0.999f, 0.999f);
    const Real wide = sqrt(1.0f + sine);
    const Real narrow = sqrt(1.0f - sine);
    const Real secant = 1.0f / (wide * narrow);
    const Real slope = 0.5f * (wide + narrow) * secant;  // of the chord, by the sine
    const Real sign = select(sine < 0.0f, Real(-1.0f), Real(1.0f));
    const Response<Real> shear =
        shear_response(cloth.crossings, 2.0f * abs(sine) / (wide + narrow), corner.locking);
    out.energy = out.energy + corner.area * shear.energy;

    const Real stress = corner.area * shear.force * slope;
    const Vec3<Real> by_a = (b.direction - a.direction * sine) * a.inverse_length;
    const Vec3<Real> by_b = (a.direction - b.direction * sine) * b.inverse_length;
    out.gradient[K] += by_a * (sign * stress);
    out.gradient[next] += by_b * (sign * stress);

    // Out of the plane, the stretched diagonal stiffens the cloth; the other would buckle it.
    const Real in_plane = corner.area * shear.stiffness * slope * slope;
    const Real out_of_plane = 0.5f * stress * secant * secant;
    const Vec3<Real> normal = cross(a.direction, b.direction);
    const Vec3<Real> lift_a = normal * a.inverse_length;
    const Vec3<Real> lift_b = normal * (sign * b.inverse_length);
    out.own[K] += outer(by_a * in_plane, by_a) + outer(lift_a * out_of_plane, lift_a);
    out.own[next] += outer(by_b * in_plane, by_b) + outer(lift_b * out_of_plane, lift_b);
    out.next[K] = outer(by_a * in_plane, by_b) + outer(lift_a * out_of_plane, lift_b);
}

// `rate` is 1 / the step, in 1/s.
template <class Real>
StarResponse<Real> star_response(const Cloth& cloth, const Star<Real>& star, const Real& rate) {
    StarResponse<Real> out;
    add_span<0>(cloth, star, rate, out);
    add_span<1>(cloth, star, rate, out);
    add_hinge<0>(cloth, star, rate, out);
    add_hinge<1>(cloth, star, rate, out);
    add_corner<0>(cloth, star, out);
    add_corner<1>(cloth, star, out);
    add_corner<2>(cloth, star, out);
    add_corner<3>(cloth, star, out);
    return out;
}

}  // namespace tatter::laws
