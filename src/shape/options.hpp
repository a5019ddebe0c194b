// The options of deformers and behaviors, as files give them. Lengths are in the sheet's unit
// (SheetSpec::unit), and angles in degrees from +x toward +y.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace tatter::shape {

// The unit of `.paper` files, about a page's width. The sizes of fibres and creases are given in
// it.
inline constexpr double page_unit = 0.21;  // m

// Only behaviors take `automatic`.
enum class Corner : std::uint8_t { bottom_right, bottom_left, top_left, top_right, automatic };
enum class Edge : std::uint8_t { top, right, bottom, left, none };

struct Roll {
    double angle = 90;
    double boundary = 0;
    double radius = 0.12;
    double thickness = 0.015;  // gap between wraps
};

struct Curl {
    Corner corner = Corner::bottom_right;
    double amount = 0.35;
    double radius = 0.16;
    double skew = 0;
};

struct Bend {
    double curvature = 0.6;
    double angle = 0;
};

struct Fold {
    double angle = 90;
    double offset = 0;
    double fold_angle = 90;
    double radius = 0.04;  // the hinge's length
    bool in_material =
        false;  // on a simulated sheet, the hinge is a line of the sheet, not of space
};

struct Wave {
    double amplitude = 0.04;
    double wavelength = 0.5;
    double speed = 0.8;
    double angle = 90;
    Edge pinned_edge = Edge::none;
};

struct Drape {
    double amplitude = 0.12;
    double folds = 4;
    double falloff = 1.6;
    double irregular = 0.45;
    double gather = 0.5;
    Edge pinned_edge = Edge::top;  // or bottom
};

struct Crumple {
    double amount = 0.35;
    double scale = 3;
    double pull = 0.4;
    int seed = 0;
};

// What a host registers (custom.hpp). Scene::extensions keeps them alive.
struct BehaviorType;
struct DeformerType;

inline constexpr int most_custom_options = 16;
using CustomOptions = std::array<double, most_custom_options>;  // in the order of the type's

struct Custom {
    const DeformerType* type = nullptr;
    CustomOptions options = {};
};

using Deformer = std::variant<Roll, Curl, Bend, Fold, Wave, Drape, Crumple, Custom>;
using Stack = std::vector<Deformer>;  // applied in order

struct StackEntry {
    Deformer deformer;
    bool enabled = true;
};

// The first option of each is the one that playback moves.
namespace behavior {

struct Peel {
    double progress = 0.35;
    Corner corner = Corner::bottom_right;
    double radius = 0.16;
};

struct Flip {
    double progress = 0.3;
    Edge spine = Edge::left;  // or right
    double radius = 0.3;
};

struct LetterFold {
    double progress = 0.4;
    double crease = 0.3;
};

struct Hang {
    double wind = 0.4;
    double sag = 0.3;
};

struct Fly {
    double flutter = 0.5;
    double curve = 0.4;
};

struct Fall {
    double flutter = 0.6;
    double curl = 0.3;
};

struct Carry {
    double drive = 0.25;
    Corner grab = Corner::automatic;
    double stiffness = 0.7;
    double flutter = 0.5;
    double lag = 0.35;
};

struct Flight {
    enum class Path : std::uint8_t { drift, loop };

    double tumble = 0.6;
    std::array<double, 3> wind = {0.6, 0.08, 0};
    double gustiness = 0.4;
    Path path = Path::drift;
    bool respawn = true;
    double range = 3.5;
};

struct Crumple {
    double progress = 0.55;
    double coarseness = 0.35;
    double ball = 0.5;
    int seed = 0;
};

struct Settle {
    double relax = 0.45;
    double lift = 0.45;
    Corner corner = Corner::top_right;
    double slack = 0.4;
};

struct Ribbon {
    double curl = 0.45;
    double pool = 0.16;
    double drape = 0.5;
};

struct Unroll {
    double progress = 0.5;
    double tightness = 0.5;
    double sway = 0.25;
    Edge from = Edge::bottom;  // or top
    double core = 0.03;
    double tail = 0;
    std::optional<double> floor;
    bool fixed = false;
};

struct Custom {
    const BehaviorType* type = nullptr;
    CustomOptions options = {};
};

}  // namespace behavior

using Behavior = std::variant<behavior::Peel, behavior::Flip, behavior::LetterFold, behavior::Hang,
                              behavior::Fly, behavior::Fall, behavior::Carry, behavior::Flight,
                              behavior::Crumple, behavior::Settle, behavior::Ribbon,
                              behavior::Unroll, behavior::Custom>;

enum class Idle : std::uint8_t { none, floating, tumble, dangle, taped, breeze };

// It lies where (x, y) . (cos angle, sin angle) = offset, as a fold's hinge does.
struct Crease {
    double angle = 90;
    double offset = 0;
    double depth = 12;  // degrees of fold left in it
};

struct Memory {
    std::optional<double> set;  // how much of a fold stays; without it, the stock's own
    std::vector<Crease> creases;
};

// All that shapes and moves a sheet without simulating it.
struct ShapeSpec {
    std::optional<std::vector<StackEntry>> deformers;  // even an empty list overrides `behavior`
    std::optional<Behavior> behavior;
    Memory memory;
    Idle idle = Idle::none;
    bool on_twos = false;
    bool play = true;  // the behavior's progress moves with time
};

}  // namespace tatter::shape
