#include "plot.hpp"

#include <cstdio>
#include <span>

namespace tatter::test {
namespace {

using Kind = PlottedSheet::Kind;
using Pins = PlottedSheet::Pins;

// A material's keys, with the whole range that a file may give.
struct Range {
    const char* key;
    double least;
    double most;
};

constexpr std::array<Range, 12> paper_ranges = {{{"arealDensity", 1e-3, 100},
                                                 {"thickness", 1e-5, 0.1},
                                                 {"bending", 1e-12, 1000},
                                                 {"bendingDamping", 1e-6, 100},
                                                 {"friction", 1e-3, 10},
                                                 {"airDrag", 1e-3, 1000},
                                                 {"scatter", 0.01, 3},
                                                 {"poisson", 0.01, 0.49},
                                                 {"stretch", 1e-3, 1e9},
                                                 {"strength", 1e-3, 1e9},
                                                 {"toughness", 1e-6, 1e6},
                                                 {"yieldCurvature", 1e-3, 1e6}}};
constexpr std::size_t shared_ranges = 7;
constexpr std::array<Range, 4> weave_ranges = {{{"shear", 1e-3, 1e8},
                                                {"shearLock", 0.1, 90},
                                                {"crossingForce", 1e-4, 1000},
                                                {"yarnFriction", 1e-3, 10}}};
constexpr std::array<Range, 7> yarn_ranges = {{{"initialStiffness", 1e-6, 1e7},
                                               {"straightStiffness", 1e-6, 1e7},
                                               {"decrimpStrain", 1e-6, 1},
                                               {"compressionStiffness", 1e-6, 1e7},
                                               {"viscosity", 1e-6, 1000},
                                               {"strength", 1e-6, 1e9},
                                               {"opening", 1e-6, 1}}};

std::string entry(const std::string& key, const std::string& value) {
    return ",\"" + key + "\":" + value;
}

std::string list(std::initializer_list<double> values) {
    std::string text;
    for (const double value : values) text += (text.empty() ? "[" : ",") + json_of(value);
    return text + "]";
}

// Each key has this chance of a value from anywhere in its range, and often from its very end.
std::string extremes(Dice& dice, std::span<const Range> ranges, double chance) {
    std::string keys;
    for (const auto& [key, least, most] : ranges) {
        if (!dice.chance(chance)) continue;
        const double end = dice.chance(0.5) ? least : most;
        keys += entry(key, json_of(dice.chance(0.25) ? end : dice.scale(least, most)));
    }
    return keys;
}

// 0 for a built-in one, which is less than the least gap.
double given_thickness(const PlottedSheet& sheet) {
    constexpr std::string_view key = R"("thickness":)";
    const std::size_t at = sheet.keys.find(key);
    return at == std::string::npos ? 0 : std::stod(sheet.keys.substr(at + key.size()));
}

PlottedSheet plot_paper(Dice& dice, double extreme) {
    constexpr std::array names = {"office-paper", "printer", "thermal", "kraft", "newsprint",
                                  "vellum",       "sticker", "tissue",  "card",  "photo-gloss"};
    PlottedSheet sheet;
    const double span = dice.scale(0.003, 0.03);
    sheet.grid = {dice.whole(3, 11), dice.whole(3, 11)};
    sheet.size = {span * (sheet.grid[0] - 1), span * (sheet.grid[1] - 1) * dice.scale(0.6, 1.6)};
    if (dice.chance(0.05)) sheet.size = {dice.scale(0.3, 4), dice.scale(0.002, 0.02)};
    sheet.keys = R"("material":{"base":")" + std::string(dice.one_of(names)) + "\"" +
                 extremes(dice, paper_ranges, extreme) + "}";
    if (dice.chance(0.2)) {
        const double y = dice.within(sheet.size[1] / 5);
        sheet.keys += entry("perforations",
                            R"([{"from":)" + list({-9, y}) + entry("to", list({9, y})) + "}]");
    }
    return sheet;
}

PlottedSheet plot_cloth(Dice& dice, double extreme) {
    struct Fabric {
        const char* name;
        std::array<double, 2> sett;  // yarns in a metre, roughly
    };
    constexpr std::array<Fabric, 3> fabrics = {
        {{"denim", {2630, 1720}}, {"cotton", {2520, 3150}}, {"silk", {3400, 4000}}}};
    const Fabric& fabric = dice.one_of(fabrics);
    const double yarns = dice.whole(3, 18);
    const bool slender = dice.chance(0.05);
    PlottedSheet sheet;
    sheet.kind = Kind::cloth;
    sheet.size = {dice.whole(3, slender ? 60 : 11) * yarns / fabric.sett[0],
                  slender ? 0.002 : dice.whole(3, 11) * yarns / fabric.sett[1]};
    std::string material = R"({"base":")" + std::string(fabric.name) + "\"";
    material += extremes(dice, std::span(paper_ranges).first(shared_ranges), extreme);
    material += extremes(dice, weave_ranges, extreme);
    for (const char* const family : {"warp", "weft"})
        material +=
            entry(family, R"({"wearLoss":0.8)" + extremes(dice, yarn_ranges, extreme / 3) + "}");
    sheet.keys = R"("material":)" + material + "}" + entry("yarnsPerSpan", list({yarns, yarns}));
    if (dice.chance(0.4))
        sheet.keys += entry("wear", R"({"amount":)" + json_of(dice.between(0, 1)) + "}");
    return sheet;
}

PlottedSheet plot_strip(Dice& dice) {
    PlottedSheet sheet;
    sheet.kind = Kind::strip;
    sheet.size = {dice.between(0.06, 0.15), Plot::panel * dice.whole(3, 8)};
    std::string dials = R"({"perforation":)" + json_of(Plot::panel);
    dials += entry("core", json_of(dice.between(0.015, 0.03)));
    dials += entry("layer", json_of(dice.scale(3e-4, 5e-3)));
    dials += entry("tail", json_of(dice.between(0, 0.4)));
    dials += entry("floor", json_of(dice.scale(0.03, 0.4)));
    for (const char* const dial : {"crease", "stiffness", "drag", "gravity", "inertia", "strength"})
        dials += entry(dial, json_of(clamp(dice.between(-0.2, 1.2), 0.0, 1.0)));
    sheet.keys = R"("material":"office-paper")" + entry("strip", dials + "}");
    return sheet;
}

PlottedCollider plot_collider(Dice& dice, double reach) {
    const double radius = reach * dice.between(0.1, 0.5);
    const Vec3d point = {dice.within(reach / 2), dice.within(reach / 2), -2 * radius};
    switch (dice.whole(0, 3)) {
        case 0:
            return {{0, -reach * dice.between(0.6, 1.2), 0}, 0, R"("type":"plane")"};
        case 1:
            return {point, radius, R"("type":"sphere")" + entry("radius", json_of(radius))};
        case 2:
            return {point, 2 * radius,
                    R"("type":"capsule")" + entry("radius", json_of(radius / 2)) +
                        entry("from", list({-radius, 0, 0})) + entry("to", list({radius, 0, 0}))};
        default:
            return {point, radius,
                    R"("type":"box")" + entry("size", list({radius, radius, radius})) +
                        entry("rotation", json_of(dice.vector(90)))};
    }
}

std::string pins_of(const PlottedSheet& sheet) {
    const double x = sheet.size[0] / 2;
    const double y = sheet.size[1] / 2;
    const auto pin = [](std::initializer_list<double> rect) {
        return R"({"rect":)" + list(rect) + "}";
    };
    const double top = 0.999 * y;
    switch (sheet.pins) {
        case Pins::none:
            return "";
        case Pins::top:
            return pin({-x, top, x, 2 * y});
        case Pins::corners:
            return pin({-2 * x, top, -0.999 * x, 2 * y}) + "," +
                   pin({0.999 * x, top, 2 * x, 2 * y});
        case Pins::top_and_bottom:
            return pin({-x, top, x, 2 * y}) + "," + pin({-x, -2 * y, x, -top});
    }
    return "";
}

}  // namespace

std::string json_of(double value) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.9g", value);
    return digits.data();
}

std::string json_of(const Vec3d& value) {
    return list({value.x, value.y, value.z});
}

Plot::Plot(Dice& dice) {
    const double extreme = dice.chance(0.3) ? 0.2 : 0;
    const int count = dice.chance(0.7) ? 1 : dice.whole(2, 3);
    const double tilt = dice.chance(0.5) ? 0 : dice.within(90);
    Vec3d place;
    for (int index = 0; index < count; ++index) {
        const double kind = dice.between(0, 1);
        PlottedSheet& sheet = sheets.emplace_back(kind < 0.47   ? plot_paper(dice, extreme)
                                                  : kind < 0.88 ? plot_cloth(dice, extreme)
                                                                : plot_strip(dice));
        reach = max(reach, sheet.kind == Kind::strip ? 0.2 : max(sheet.size[0], sheet.size[1]));
        if (sheet.kind == Kind::strip) continue;
        // Parallel, and from a hair to a hand's width apart. Sheets that start inside each other
        // would never touch.
        const double angle = tilt * std::numbers::pi / 180;
        const Vec3d normal = {0, -std::sin(angle), std::cos(angle)};
        const double half = given_thickness(sheet) / 2;
        if (index > 0) place += normal * half;
        sheet.keys += entry("position", json_of(place)) + entry("rotation", list({tilt, 0, 0})) +
                      entry("seed", json_of(dice.whole(1, 1000)));
        place += normal * (half + dice.scale(0.001, 0.05));
        sheet.pins = static_cast<Pins>(dice.whole(0, 3));
    }
    while (colliders.size() < 2 && dice.chance(0.3))
        colliders.push_back(plot_collider(dice, reach));
}

std::string Plot::text() const {
    std::string listed;
    for (const PlottedSheet& sheet : sheets) {
        listed += (listed.empty() ? "{" : ",{") + sheet.keys +
                  entry("size", list({sheet.size[0], sheet.size[1]}));
        if (sheet.kind == Kind::paper)
            listed += entry("grid", list({1.0 * sheet.grid[0], 1.0 * sheet.grid[1]}));
        if (sheet.pins != Pins::none) listed += entry("pins", "[" + pins_of(sheet) + "]");
        listed += "}";
    }
    std::string solids;
    for (const PlottedCollider& collider : colliders) {
        solids += (solids.empty() ? "{" : ",{") + collider.keys +
                  entry("point", json_of(collider.point)) + "}";
    }
    return R"({"tatter":1)" + entry("timestep", json_of(timestep)) +
           entry("gravity", json_of(gravity)) +
           entry("air", R"({"wind":)" + json_of(wind) + entry("density", json_of(air_density)) +
                            entry("gusts", json_of(gusts)) + "}") +
           entry("sheets", "[" + listed + "]") + entry("colliders", "[" + solids + "]") + "}";
}

}  // namespace tatter::test
