// A hall of banners that is walked through. The banners themselves are Scene::field, and the rig is
// Scene::staging. Lengths are in metres, and the ground is at y = 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/content.hpp"
#include "scene/tuples.hpp"

namespace tatter {

namespace limits {
constexpr int stage_version = 1;
constexpr int banners = 200;
constexpr int stirred_banners = 24;
constexpr std::size_t walk_points = 256;
constexpr double shortest_walk = 1;  // m
constexpr double longest_walk = 1000;
}  // namespace limits

struct WalkSpec {
    std::vector<Pair> points = {{0, 9}, {0, -9}};  // (x, z)
    bool closed = false;

    bool operator==(const WalkSpec&) const = default;
};

// How the walker comes to be where it is.
struct PaceSpec {
    double start = 0;  // share of the walk
    bool autoplay = true;
    bool loop = true;
    bool steerable = true;
};

enum class Shot : std::uint8_t { follow, lead, low, wide };

struct ShotSpec {
    Shot shot = Shot::follow;
    double distance = 4.5;
    double height = 1;  // times the shot's own
    double look_ahead = 7;
    double offset = 0;  // to the walker's right
    double field_of_view = 58;
};

enum class Gait : std::uint8_t { automatic, walk, run };
enum class FigureFinish : std::uint8_t { shaded, silhouette };

struct FigureSpec {
    double height = 1.75;
    double speed = 1.2;    // m/s
    double stride = 0.42;  // a step, in heights
    double swing = 1;
    Gait gait = Gait::automatic;
    ColorText color = "#2a211d";
    FigureFinish finish = FigureFinish::shaded;
    std::optional<std::string> model = {};
};

struct StirSpec {
    bool enabled = true;
    int banners = 8;  // simulated at once
    double air = 1;
    double reach = 1.5;

    bool operator==(const StirSpec&) const = default;
};

struct SourceSpec {
    bool enabled = true;
    ColorText color = "#fff4e2";
    double beyond = 10;
    bool surround = true;
    ColorText zenith = "#241c17";
    double spread = 2;
    double strength = 1;
};

struct GroundSpec {
    bool enabled = true;
    ColorText color = "#241e19";
    double slab = 2.4;
    double polish = 0.6;
};

struct ColumnsSpec {
    bool enabled = false;
    double spacing = 6;
    double width = 0.9;
    double offset = 5;  // from the path
    bool arches = true;
    ColorText color = "#5c5046";

    bool operator==(const ColumnsSpec&) const = default;
};

struct DoorwaySpec {
    bool enabled = false;
    double width = 4;
    double height = 9;

    bool operator==(const DoorwaySpec&) const = default;
};

struct RoomSpec {
    bool enabled = true;
    double height = 2.2;  // in banners
    ColorText color = "#171310";
    double windows = 0.95;
    ColumnsSpec columns;
    DoorwaySpec doorway;

    bool operator==(const RoomSpec&) const = default;
};

enum class Suspension : std::uint8_t { thread, rod, none };
enum class Hardware : std::uint8_t { clip, peg, none };

struct SuspensionSpec {
    Suspension type = Suspension::thread;
    Hardware hardware = Hardware::clip;
    ColorText color = "#5a4d40";

    bool operator==(const SuspensionSpec&) const = default;
};

struct FogSpec {
    ColorText color = "#a08d72";
    double depth = 60;  // in which it takes all but 1/e of the light
    double shafts = 1;
};

struct GradeSpec {
    double bloom = 0.45;
    double threshold = 1.6;
    double depth = 0;
    double vignette = 0.34;
    double grain = 0.022;
};

struct StageSpec {
    WalkSpec path;
    std::optional<double> progress;  // with it, the host places the walker
    PaceSpec motion;
    ShotSpec shot;
    bool show_figure = false;
    FigureSpec figure;
    StirSpec stir;
    SourceSpec source;
    GroundSpec ground;
    RoomSpec room;
    SuspensionSpec suspension;
    FogSpec fog;
    GradeSpec grade;
    std::uint64_t banners = 0;  // a hash of all that Scene::field was made from
};

}  // namespace tatter
