// What the deformers must do to a sheet, measured on their results and never by their formulas.
#include <gtest/gtest.h>

#include <numbers>

#include "shape/grid.hpp"
#include "shape/paths.hpp"

namespace tatter::shape::test {
namespace {

using std::numbers::pi;

Vec3d place(const Program& program, const Outline& outline, const Planar& at) {
    return program.map(flat_point(outline, at)).position;
}

// What became of a straight line on the flat sheet.
std::vector<Vec3d> curve_of(const Program& program, const Outline& outline, const Planar& from,
                            const Planar& to, int pieces) {
    std::vector<Vec3d> points;
    for (int i = 0; i <= pieces; ++i) {
        const double share = static_cast<double>(i) / pieces;
        points.push_back(
            place(program, outline,
                  {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share)}));
    }
    return points;
}

double length_of(const std::vector<Vec3d>& curve) {
    double sum = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        sum += length(curve[i] - curve[i - 1]);
    }
    return sum;
}

double distance_to(const Vec3d& point, const Vec3d& from, const Vec3d& to) {
    const double along = dot(point - from, to - from) / dot(to - from, to - from);
    return length(point - from - ((to - from) * clamp(along, 0.0, 1.0)));
}

TEST(Maps, CurlBendAndFoldKeepTheLengthOfAnyLine) {
    Dice dice(1);
    for (const Kind kind : {Kind::curl, Kind::bend, Kind::fold}) {
        double farthest = 0;
        for (int trial = 0; trial < 60; ++trial) {
            const Outline outline = random_outline(dice);
            const Program program({random_deformer(dice, kind)}, outline, 0);
            const Planar from = random_place(dice, outline);
            const Planar to = random_place(dice, outline);
            const std::vector<Vec3d> curve = curve_of(program, outline, from, to, 4000);
            EXPECT_NEAR(length_of(curve) / std::hypot(to[0] - from[0], to[1] - from[1]), 1, 3e-5);
            farthest = max(farthest, abs(curve.back().z));
        }
        EXPECT_GT(farthest, 0.3);
    }
}

// From the edge of the sheet to the roll's far end, which may be well into the core.
TEST(Maps, ARollKeepsItsLengthAllTheWayIn) {
    Dice dice(2);
    for (int trial = 0; trial < 60; ++trial) {
        const double radius = dice.between(0.02, 1.5);
        const Roll roll = {dice.within(360), dice.within(1), radius,
                           radius * dice.between(0.01, 0.125)};
        const double whole_disc = pi * square(radius) / roll.thickness;
        const double paper = whole_disc * dice.between(0.05, 1.2);
        const auto [x, y] = direction(roll.angle);
        const double end = roll.boundary + paper;
        const std::vector<Vec3d> curve =
            curve_of(Program({roll}, {}, 0), {}, {roll.boundary * x, roll.boundary * y},
                     {end * x, end * y}, 30'000);
        EXPECT_NEAR(length_of(curve) / paper, 1, 0.005) << radius << " " << roll.thickness;
    }
}

// A ray from the middle of the roll meets each wrap once.
TEST(Maps, ARollsWrapsAreOneGapApartDownToTheCoreWithTheHeldEndOutermost) {
    Dice dice(3);
    for (int trial = 0; trial < 30; ++trial) {
        const double radius = dice.between(0.02, 1.5);
        const double gap = radius * dice.between(0.03, 0.125);
        const double paper = pi * square(radius) / gap;
        const std::vector<Vec3d> curve =
            curve_of(Program({Roll{90, 0, radius, gap}}, {}, 0), {}, {0, 0}, {0, paper}, 30'000);
        const Vec3d middle = {0, 0, radius};
        const auto [across, up] = direction(dice.within(180));
        const Vec3d ray = {0, across, up};
        std::vector<double> radii;
        for (std::size_t i = 1; i < curve.size(); ++i) {
            const double before = cross(ray, curve[i - 1] - middle).x;
            const double after = cross(ray, curve[i] - middle).x;
            const Vec3d met =
                curve[i - 1] + ((curve[i] - curve[i - 1]) * (before / (before - after)));
            if ((before < 0) != (after < 0) && dot(met - middle, ray) > 0.081 * radius) {
                radii.push_back(dot(met - middle, ray));
            }
        }
        ASSERT_GE(radii.size(), 7U);
        EXPECT_GT(radii.front(), radius - (1.01 * gap));
        EXPECT_LT(radii.back(), (0.081 * radius) + (1.01 * gap));
        for (std::size_t i = 1; i < radii.size(); ++i) {
            EXPECT_NEAR(radii[i - 1] - radii[i], gap, 0.005 * gap);
        }
    }
}

// This one needs no middle, so a rosette of circles through one point could not pass it.
TEST(Maps, ARollNeverComesNearerToItselfThanItsGap) {
    const Roll roll = {90, 0, 0.2, 0.02};
    const std::vector<Vec3d> curve = curve_of(Program({roll}, {}, 0), {}, {0, 0}, {0, 6}, 1500);
    for (std::size_t i = 0; i < 1300; i += 7) {
        double nearest = HUGE_VAL;
        for (std::size_t j = i + 30; j + 1 < curve.size(); ++j) {
            nearest = min(nearest, distance_to(curve[i], curve[j], curve[j + 1]));
        }
        EXPECT_NEAR(nearest, roll.thickness, 0.01 * roll.thickness) << i;
    }
}

// The input is a curved sheet, as a simulation would give, so z is not 0.
TEST(Maps, DerivativesAgreeWithFiniteDifferences) {
    Dice dice(4);
    for (const Kind kind : all_kinds) {
        for (int trial = 0; trial < 100; ++trial) {
            const Outline outline = random_outline(dice);
            const Program program({random_deformer(dice, kind), random_deformer(dice, Kind::bend)},
                                  outline, dice.between(0, 9));
            const auto mapped = [&](double x, double y) {
                Point<double> point = flat_point(outline, {x, y});
                point.position = {x + (0.1 * y * y), y, 0.05 * std::sin(x + (2 * y))};
                point.along_x = {1, 0, 0.05 * std::cos(x + (2 * y))};
                point.along_y = {0.2 * y, 1, 0.1 * std::cos(x + (2 * y))};
                return program.map(point);
            };
            const auto [x, y] = random_place(dice, outline);
            constexpr double step = 1e-7;
            const Vec3d by_x = mapped(x + step, y).position - mapped(x - step, y).position;
            const Vec3d by_y = mapped(x, y + step).position - mapped(x, y - step).position;
            const Point<double> point = mapped(x, y);
            EXPECT_LT(largest_part(point.along_x - (by_x / (2 * step))), 1e-6);
            EXPECT_LT(largest_part(point.along_y - (by_y / (2 * step))), 1e-6);
            const Vec3d normal = cross(by_x / step, by_y / step);
            EXPECT_GT(dot(facing(point.along_x, point.along_y).normal, normalized(normal)),
                      1 - 1e-8);
        }
    }
}

// The grid is not a whole number of blocks, and the clock is an hour on.
TEST(Maps, EveryPathAgreesWith64BitsOverAGrid) {
    for (const auto& [name, mapper] : all_mappers()) {
        Dice dice(5);
        for (int trial = 0; trial < 35; ++trial) {
            const Outline outline = random_outline(dice);
            const Program program({random_deformer(dice, all_kinds.at(trial % all_kinds.size()))},
                                  outline, dice.between(3000, 3600));
            Points points = flat_grid(outline, {18, 22});
            const Points flat = points;
            mapper(program, points);
            double position = 0;
            double slope = 0;
            for (std::size_t i = 0; i < flat.size(); ++i) {
                const Point<double> exact = program.map(point_cast<double>(flat.get(i)));
                const auto found = point_cast<double>(points.get(i));
                position = max(position, largest_part(found.position - exact.position));
                slope = max(slope, (largest_part(found.along_x - exact.along_x) +
                                    largest_part(found.along_y - exact.along_y)) /
                                       (length(exact.along_x) + length(exact.along_y)));
            }
            EXPECT_LT(position, 3e-5) << name << " " << trial;
            EXPECT_LT(slope, 1e-3) << name << " " << trial;
        }
    }
}

TEST(Maps, ASlightBendKeepsItsDigitsIn32Bits) {
    for (const auto& [name, mapper] : all_mappers()) {
        for (const double curvature : {1.1e-5, -1e-4, 1e-3}) {
            const Vec3d bent =
                map_one(mapper, Program({Bend{curvature, 0}}, {}, 0), flat_point({}, {0.5, 0}))
                    .position;
            EXPECT_NEAR(bent.x, 0.5, 1e-6) << name;
            EXPECT_NEAR(bent.z / (curvature * 0.125), 1, 1e-5) << name;  // the sag of a parabola
        }
    }
}

TEST(Maps, NormalsStayFiniteWhereTheSheetIsPinchedOrSteep) {
    const Outline outline = {1, 1, 1};
    const Drape steep = {0.6, 3, 0.3, 1, 1, Edge::top};
    const std::vector<Stack> stacks = {
        {steep, steep, steep},
        {Fold{0, 0, 90, 0.005}, Fold{0, -0.2, 0, 0.005}, Bend{0, 0}},
        {Roll{90, -20, 0.01, 0.2}},
        {Roll{90, -20, 0.01, 1e-300}},
        // The node at (1/8, 1/8) lies on a cell's site.
        {Crumple{1, 1.6, 0, 0}},
        // The flap reaches the middle of the bend's circle.
        {Fold{90, -0.25, 90, 0.005}, Bend{4, 0}},
    };
    for (const auto& [name, mapper] : all_mappers()) {
        for (const Stack& stack : stacks) {
            Points points = flat_grid(outline, {8, 8});
            mapper(Program(stack, outline, 0), points);
            for (std::size_t i = 0; i < points.size(); ++i) {
                const auto point = point_cast<double>(points.get(i));
                ASSERT_LT(largest_part(point.position), 30) << name;
                ASSERT_LT(largest_part(point.along_x) + largest_part(point.along_y), 1e12) << name;
                ASSERT_NEAR(length(facing(point.along_x, point.along_y).normal), 1, 1e-9) << name;
            }
        }
    }
}

TEST(Facing, IsAFrameWhateverTheDerivatives) {
    const std::vector<Vec3d> vectors = {{0, 0, 0}, {1, 0, 0},     {0, 0, -2},
                                        {1, 1, 1}, {0, 1e-20, 0}, {NAN, 0, HUGE_VAL}};
    for (const Vec3d& along_x : vectors) {
        for (const Vec3d& along_y : vectors) {
            const auto [normal, tangent] = facing(along_x, along_y);
            EXPECT_NEAR(length(cross(normal, tangent)), 1, 1e-12);
            EXPECT_NEAR(dot(normal, tangent), 0, 1e-12);
        }
    }
}

}  // namespace
}  // namespace tatter::shape::test
