// The figures here are worked out by hand from the format's table of behaviors.
#include <gtest/gtest.h>

#include <numbers>

#include "shape/handles.hpp"
#include "shape/paths.hpp"
#include "shape/player.hpp"

namespace tatter::shape::test {
namespace {

using std::numbers::pi;

constexpr Outline sheet = {1.2, 1.5, 1};

void expect_stack(const Stack& found, const Stack& expected) {
    const Program one(found, sheet, 0.37);
    const Program other(expected, sheet, 0.37);
    ASSERT_EQ(one.kinds(), other.kinds());
    for (std::size_t i = 0; i < one.numbers().size(); ++i) {
        EXPECT_NEAR(one.numbers()[i], other.numbers()[i], 1e-5 * (1 + abs(other.numbers()[i])))
            << i;
    }
}

Player player_of(const Behavior& behavior, const Outline& outline = sheet) {
    ShapeSpec spec;
    spec.behavior = behavior;
    return {spec, outline, 0.6};
}

Vec3d place(const Player& player, const Planar& at) {
    const Moment moment = player.moment();
    const Program program(moment.stack, player.outline(), moment.time);
    return (moment.turn * program.map(flat_point(player.outline(), at)).position) + moment.shift;
}

TEST(Behaviors, ExpandAsTheFormatSays) {
    struct Row {
        Behavior behavior;
        double duration;
        Stack stack;
    };
    const std::vector<Row> table = {
        {behavior::Peel{0.35, Corner::automatic},
         2.2,
         {Curl{Corner::bottom_right, 0.35, 0.265, 0}}},
        {behavior::Flip{}, 1.8, {Roll{0, 0.24, 0.3, 0}}},
        {behavior::Flip{0.75, Edge::right}, 1.8, {Roll{180, -0.3, 0.3, 0}}},
        {behavior::LetterFold{}, 2.6, {Fold{270, 0.25, 82.5, 0.038}, Fold{90, 0.25, 37.5, 0.0608}}},
        {behavior::LetterFold{1}, 2.6, {Fold{270, 0.25, 165, 0.038}, Fold{90, 0.25, 150, 0.0608}}},
        {behavior::Hang{}, 4, {Bend{0.315, 90}, Wave{0.022, 0.45, 1.22, 75, Edge::top}}},
        {behavior::Fly{}, 3.5, {Bend{0.65, 0}, Wave{0.035, 0.7, 1.6, 30}}},
        {behavior::Fall{}, 3, {Curl{Corner::top_right, 0.12, 0.3, 0}, Wave{0.033, 0.85, 1.3, 60}}},
        {behavior::Carry{}, 2.4, {Bend{-0.5675, -45}, Wave{0.016625, 0.55, 1.85, -45, Edge::top}}},
        {behavior::Carry{0, Corner::top_right, 0, 1},
         2.4,
         {Bend{-1.6, -135}, Wave{0.012, 0.55, 1.4, -135, Edge::top}}},
        {behavior::Carry{0, Corner::bottom_left, 0, 1},
         2.4,
         {Bend{-1.6, 45}, Wave{0.012, 0.55, 1.4, 45, Edge::bottom}}},
        {behavior::Flight{}, 6, {Bend{0.59, 20}, Wave{0.032, 0.8, 1.5, 35}}},
        {behavior::Crumple{}, 2.6, {Crumple{0.55, 3.075, 0.5, 0}, Bend{0.2475, 35}}},
        {behavior::Settle{},
         2.4,
         {Curl{Corner::top_right, 0.25396875, 0.2925925, 11}, Wave{0.02788, 1.6, 0, 22}}},
        {behavior::Ribbon{},
         3,
         {Drape{0.05, 2.5, 1.5, 0.5, 0.22}, Fold{-90, 0.4881799, 90, 0.034275}}},
        // The whole sheet makes a radius of 0.171896, and the 0.578104 still wound one of 0.109275.
        {behavior::Unroll{}, 3, {Roll{270, 0.171896, 0.1092747, 0.06}}},
    };
    for (const Row& row : table) {
        SCOPED_TRACE(row.behavior.index());
        EXPECT_EQ(duration(row.behavior), row.duration);
        expect_stack(player_of(row.behavior).moment().stack, row.stack);
        EXPECT_EQ(progress_of(with_progress(row.behavior, 0.123)), 0.123);
    }
}

TEST(Playback, EasesFromTheFilesProgressToOneAndBackForEver) {
    const Behavior peel = behavior::Peel{0.5};
    EXPECT_DOUBLE_EQ(loop_seconds(peel), 2.2);
    EXPECT_EQ(played_progress(peel, 0, false), 0.5);
    for (const auto& [time, progress] : std::vector<Planar>{
             {0.275, 0.53125}, {0.55, 0.75}, {1.1, 1}, {1.375, 0.96875}, {2.2, 0.5}}) {
        EXPECT_NEAR(played_progress(peel, time, false), progress, 1e-12);
        EXPECT_NEAR(played_progress(peel, time + 2200, false), progress, 1e-9);
    }
    EXPECT_EQ(played_progress(behavior::Peel{1}, 5, false), 1);
}

TEST(Playback, OnTwosHoldsEachDrawingForATwelfthOfASecond) {
    ShapeSpec spec;
    spec.behavior = behavior::Peel{0.35};
    spec.on_twos = true;
    Player player(spec, sheet, 0);
    for (int step = 0; step < 300; ++step) {
        player.advance_to(step * (1.0 / 120));
        const int drawing = step / 10;
        EXPECT_DOUBLE_EQ(player.moment().time, drawing / 12.0);
        const double amount = std::get<Curl>(player.moment().stack[0]).amount;
        EXPECT_NEAR(amount, drawing == 0 ? 0.35 : std::round(amount * 26) / 26, 1e-12);
        EXPECT_NEAR(amount, played_progress(*spec.behavior, drawing / 12.0, false), 0.5 / 26);
    }
}

TEST(Playback, IsStillExactlyWhenNoMomentDiffers) {
    behavior::Unroll steady;
    steady.sway = 0;
    const std::vector<Behavior> behaviors = {
        behavior::Peel{},   behavior::Peel{1},  behavior::Hang{},   behavior::Hang{0},
        behavior::Settle{}, behavior::Flight{}, behavior::Unroll{}, steady};
    for (const Behavior& behavior : behaviors) {
        for (int choice = 0; choice < 8; ++choice) {
            ShapeSpec spec;
            spec.behavior = behavior;
            spec.play = (choice & 1) != 0;
            spec.idle = (choice & 2) != 0 ? Idle::dangle : Idle::none;
            if ((choice & 4) != 0) {
                spec.deformers = {{Wave{}, false}, {Bend{}, true}};
            }
            Player player(spec, sheet, 0);
            const bool still = player.is_still();
            const Vec3d before = place(player, {0.5, -0.7});
            player.advance_to(0.7);
            EXPECT_EQ(length(place(player, {0.5, -0.7}) - before) == 0, still);
        }
    }
}

TEST(Idle, TurnsTheSheetInTheOrderOfThreeJs) {
    ShapeSpec spec;
    spec.idle = Idle::tumble;
    Player player(spec, sheet, 0);
    player.advance_to(2);
    const Moment moment = player.moment();
    expect_stack(moment.stack, {Wave{0.02, 0.9, 0.9, 25}});
    // XYZ applies z first: the sheet's x swings about z, and that tips about the world's x.
    const double tip = 0.6 * std::sin(2);
    const double swing = 0.5 * std::sin(1.4);
    const Vec3d right = {std::cos(swing), std::sin(swing) * std::cos(tip),
                         std::sin(swing) * std::sin(tip)};
    EXPECT_LT(length((moment.turn * Vec3d{1, 0, 0}) - right), 1e-12);
    EXPECT_LT(length(moment.shift - Vec3d{0.090190, 0.023449, 0}), 1e-6);
}

TEST(Flight, DriftsDownwindAndComesBackFromTheOtherSide) {
    behavior::Flight flight = {0, {1, 0, -0.5}, 0, behavior::Flight::Path::drift, true, 2};
    const auto at = [&](double time) { return expand(flight, sheet, time).motion.shift; };
    EXPECT_LT(length(at(2) - Vec3d{1.1, 0.08 * std::sin(2.6), -0.55}), 1e-12);
    EXPECT_NEAR(at(4).x, 2.2 - 4, 1e-12);
    EXPECT_NEAR(at(8).z, 4 - 2.2, 1e-12);
    flight.respawn = false;
    EXPECT_NEAR(at(4).x, 2.2, 1e-12);
    flight.path = behavior::Flight::Path::loop;
    EXPECT_LT(length(at(0) - Vec3d{0, 0, 0.7}), 1e-12);
    EXPECT_LT(length(at(pi / 0.7) - Vec3d{1.6, 0, 0}), 1e-12);
}

TEST(Unroll, RunsDownToItsCoreWhileItsHolderAndItsFloorStayPut) {
    constexpr Outline strip = {1, 5, 1};
    behavior::Unroll unroll = {0, 0.8, 0, Edge::top, 0.12, 0.5, 2.4, true};
    const Moment first = player_of(unroll, strip).moment();
    const double holder = std::get<Roll>(first.stack[0]).boundary + first.shift.y;
    EXPECT_NEAR(place(player_of(unroll, strip), {0, -2.5}).y, holder - 0.5, 1e-12);
    double radius = HUGE_VAL;
    for (int stage = 0; stage <= 8; ++stage) {
        unroll.progress = stage / 10.0;
        const Player player = player_of(unroll, strip);
        const Moment moment = player.moment();
        const Roll roll = std::get<Roll>(moment.stack[0]);
        EXPECT_LT(roll.radius, radius);
        radius = roll.radius;
        const Vec3d axis = {0, holder, radius};
        EXPECT_NEAR(length(place(player, {0, 2.5}) - axis), 0.12, 1e-9);
        EXPECT_NEAR(moment.floor.value(), holder - 2.4, 1e-12);
        const double out = roll.boundary + 2.5;
        if (abs(out - 2.4) > 0.2) {
            EXPECT_NEAR(place(player, {0, -2.5}).y, holder - min(out, 2.4), 1e-9);
        }
    }
}

TEST(Ribbon, PoolsJustAboveItsFloor) {
    const Player player = player_of(behavior::Ribbon{}, {0.85, 6.4, 1});
    double lowest = HUGE_VAL;
    for (int i = -40; i <= 40; ++i) {
        lowest = min(lowest, place(player, {i * 0.01, -3.2}).y);
    }
    EXPECT_GE(lowest, player.moment().floor.value());
    EXPECT_LT(lowest, player.moment().floor.value() + 0.01);
}

TEST(Handles, TurnADragIntoProgress) {
    const behavior::Peel peel = {0.3, Corner::top_left};
    EXPECT_EQ(handle_of(peel, sheet), (Planar{-0.6, 0.75}));
    EXPECT_NEAR(dragged_progress(peel, sheet, {0.3, -0.375}).value(), 0.8, 1e-12);
    // Sideways to the diagonal does not count.
    EXPECT_NEAR(dragged_progress(peel, sheet, {0.45, -0.255}).value(), 0.8, 1e-12);
    EXPECT_EQ(dragged_progress(peel, sheet, {5, -5}), 1);
    EXPECT_EQ(dragged_progress(peel, sheet, {-5, 5}), 0);

    behavior::Flip flip = {0.5};
    EXPECT_NEAR(dragged_progress(flip, sheet, {0.3, 9}).value(), 0.25, 1e-12);
    flip.spine = Edge::right;
    EXPECT_NEAR(dragged_progress(flip, sheet, {0.3, 9}).value(), 0.75, 1e-12);
    EXPECT_NEAR(dragged_progress(behavior::LetterFold{0}, sheet, {9, -0.15}).value(), 0.1, 1e-12);

    behavior::Unroll unroll;
    unroll.progress = 0.2;
    for (const Edge from : {Edge::bottom, Edge::top}) {
        unroll.from = from;
        const Planar handle = handle_of(unroll, sheet).value();
        EXPECT_NEAR(handle[1], from == Edge::top ? -0.45 : 0.45, 1e-12);
        EXPECT_NEAR(dragged_progress(unroll, sheet, {0, -handle[1]}).value(), 0.5, 1e-12);
    }
    EXPECT_FALSE(handle_of(behavior::Fly{}, sheet));
    EXPECT_FALSE(dragged_progress(behavior::Fly{}, sheet, {0, 0}));
}

TEST(Carry, TrailsADragAtAnyFrameRate) {
    const behavior::Carry carry;
    double yaw = 0;
    for (int frame = 0; frame < 12; ++frame) {
        yaw = trailing_yaw(carry, yaw, 1, 1.0 / 120);
    }
    EXPECT_TRUE(yaw < -0.1 && yaw > -0.3);
    EXPECT_NEAR(yaw, trailing_yaw(carry, 0, 1, 0.1), 1e-12);
    EXPECT_NEAR(trailing_yaw(carry, 0, 1, 10), -carry.lag, 1e-9);
    EXPECT_NEAR(trailing_yaw(carry, 0, -100, 10), 0.6, 1e-9);
}

}  // namespace
}  // namespace tatter::shape::test
