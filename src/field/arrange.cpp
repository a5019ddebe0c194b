#include "field/arrange.hpp"

#include <numbers>

#include "math/ground_path.hpp"
#include "math/noise.hpp"
#include "math/rotation.hpp"
#include "scene/layout_type.hpp"

namespace tatter {
namespace {

constexpr double pi = std::numbers::pi;
constexpr Vec3d over_table = {0, 1, 0.62};
constexpr double table_gap = 0.004;  // from a table to the lowest sheet

// From the plane of a sheet that faces the front to that of one lying face up.
Mat3d laid_down() {
    return rotation_about(0, -pi / 2);
}

double fraction(double value) {
    return value - std::floor(value);
}

// Rises from 0 to 1 as `value` does, and then falls again.
double to_and_fro(double value) {
    return 1 - abs(1 - (2 * fraction(value / 2)));
}

class Arranger {
public:
    Arranger(std::span<const Pair> sizes, double phase)
        : sizes_(sizes), count_(static_cast<int>(sizes.size())), phase_(phase) {
        for (const auto& [width, height] : sizes) {
            width_ = max(width_, width);
            height_ = max(height_, height);
        }
    }

    Arrangement operator()(const layout::Ring& ring) const {
        constexpr double usual_radius = 2.6;
        constexpr double pitch = 1.12;   // sheets, from centre to centre
        constexpr double slimness = 14;  // the ring's circumference over its height
        const int wanted =
            static_cast<int>(std::lround(sqrt(count_ * width_ / height_ / slimness)));
        const int tiers = clamp(ring.tiers.value_or(ring.radius ? 1 : wanted), 1, count_);
        const int most = (count_ + tiers - 1) / tiers;
        const double radius =
            ring.radius.value_or(max(usual_radius, most * width_ * pitch / (2 * pi)));
        Arrangement result = each([&](int i) {
            const int tier = i % tiers;
            const int in_tier = (count_ - tier + tiers - 1) / tiers;
            const int slot = i / tiers;
            const double angle = 2 * pi * (((slot + (0.5 * (tier % 2))) / in_tier) + phase_);
            return Place{{radius * std::sin(angle), (((tiers - 1) / 2.0) - tier) * height_ * pitch,
                          radius * std::cos(angle)},
                         euler_rotation({radians(ring.tilt), angle, 0})};
        });
        result.front = {0, 0.3, 1};
        result.turn_length = 2 * pi * max(radius, width_);
        return result;
    }

    Arrangement operator()(const layout::Fan& fan) const {
        const double sweep = radians(fan.sweep) * (1 + (0.12 * swell()));
        Arrangement result = each([&](int i) {
            const Mat3d turn = rotation_about(2, (0.5 - along(i)) * sweep);
            const double arm = fan.hinge * sizes_[i][1] / 2;
            return Place{
                (turn * Vec3d{0, arm, 0}) + Vec3d{0, -fan.hinge * height_ / 2, i * fan.lift}, turn,
                1, 1 - (fan.bow * (1 - abs((2 * along(i)) - 1)))};
        });
        result.anchors.assign(count_, {0, -min(fan.hinge, 1.0) / 2});
        result.stacking = {0, 0, 1};
        result.lift = fan.lift;
        return result;
    }

    Arrangement operator()(const layout::Spread& spread) const {
        const double slide = spread.slip * (count_ - 1) * (1 + (0.12 * swell()));
        const Mat3d toward = rotation_about(2, radians(spread.angle));
        const double curve = -4 * spread.drift;  // radians from end to end
        return on_table(spread.lift, [&](int i) {
            const double off = along(i) - 0.5;
            return Place{toward * Vec3d{slide * off, slide * curve * off * off / 2, 0},
                         rotation_about(2, curve * off), 1, 1 - (spread.bow * (1 - along(i)))};
        });
    }

    Arrangement operator()(const layout::Pile& pile) const {
        const Noise dice(pile.seed, 0);
        const Mat3d whole = rotation_about(2, 2 * pi * phase_);
        Arrangement result = on_table(pile.lift, [&](int i) {
            const Vec3d off = {pile.scatter * sqrt(dice.uniform(i, 0)), 0, 0};
            return Place{whole * (rotation_about(2, 2 * pi * dice.uniform(i, 1)) * off),
                         whole * rotation_about(2, radians(pile.turn) * either_way(dice, i, 2)), 1,
                         1 - (pile.press * (1 - square((i + 1.0) / count_)))};
        });
        result.turn_length = pi * (width_ + height_);
        return result;
    }

    Arrangement operator()(const layout::Wall& wall) const {
        const Noise dice(0, 1);
        const Pair pitch = {width_ + wall.gap_x, height_ + wall.gap_y};
        const int columns = min(wall.columns.value_or(wide_columns(pitch)), count_);
        return each([&](int i) {
            const Vec3d off = {wall.gap_x * either_way(dice, i, 0),
                               wall.gap_y * either_way(dice, i, 1), 0.1 * either_way(dice, i, 2)};
            const double askew = either_way(dice, i, 3) + (0.3 * swell(dice.uniform(i, 4)));
            return Place{in_grid(i, columns, pitch) + (off * wall.jitter),
                         rotation_about(2, 0.2 * wall.jitter * askew), 1,
                         min(wall.sag * (0.4 + (1.2 * dice.uniform(i, 5))), 1.0)};
        });
    }

    Arrangement operator()(const layout::Spill& spill) const {
        constexpr double usual_count = 16;
        // A Fibonacci lattice spreads them evenly as seen from the front. Depth has a step of its
        // own.
        const Vec3d steps = {1.0 / count_, std::numbers::phi, std::numbers::sqrt2};
        const Noise dice(spill.seed, 2);
        const Vec3d reach = Vec3d{spill.spread_x, spill.spread_y, spill.depth} *
                            std::cbrt(max(count_ / usual_count, 1.0));
        return each([&](int i) {
            Place place;
            Vec3d angles;
            for (int axis = 0; axis < 3; ++axis) {
                const double even = fraction(dice.uniform(-1, axis) + (i * steps[axis]));
                place.position[axis] = (reach[axis] * ((2 * even) - 1)) +
                                       (0.08 * height_ * swell(dice.uniform(i, axis)));
                angles[axis] = spill.tumble * (either_way(dice, i, 3 + axis) +
                                               (0.5 * swell(dice.uniform(i, 6 + axis))));
            }
            place.turn = euler_rotation(angles);
            place.bias = 1 - (spill.vary * dice.uniform(i, 9));
            return place;
        });
    }

    Arrangement operator()(const layout::Sweep& sweep) const {
        return each([&](int i) {
            Place place = {
                in_grid(i, min(sweep.columns, count_), {width_ + sweep.gap, height_ + sweep.gap})};
            const double share = count_ > 1 ? along(i) : 1;
            place.bias = std::lerp(sweep.from, sweep.to, to_and_fro(share - (4 * phase_)));
            return place;
        });
    }

    // A page that passes the upright shows its front on the other side, so that all can be read.
    Arrangement operator()(const layout::Book& book) const {
        const double turned = count_ * to_and_fro(book.split + (2 * phase_));
        const double spread = radians(book.spread);
        std::vector<Pair> anchors;
        Arrangement result = each([&](int i) {
            const double depth = abs(i + 0.5 - turned);  // in pages, from the open place
            const double side = i + 0.5 < turned ? -1 : 1;
            const double beneath = max((side < 0 ? turned : count_ - turned) - 1, 1.0);
            const double angle = depth < 0.5
                                     ? (pi / 2) - (((pi / 2) - spread) * std::sin(pi * depth))
                                     : spread * (1 - ((depth - 0.5) / beneath));
            const Mat3d turn = laid_down() * rotation_about(1, -side * angle);
            anchors.push_back({-side / 2, 0});
            return Place{Vec3d{side * depth * book.lift, table_gap, 0} +
                             (turn * Vec3d{side * sizes_[i][0] / 2, 0, 0}),
                         turn, 1, book.gutter * std::cos(angle)};
        });
        result.anchors = std::move(anchors);
        result.front = {0, 1, 0.8};
        result.turn_length = -4 * count_ * width_;
        return result;
    }

    Arrangement operator()(const layout::Accordion& accordion) const {
        const double angle = min(radians(accordion.angle) * (1 + (0.2 * swell())), radians(89));
        Vec3d hinge;
        Arrangement result = each([&](int i) {
            const Mat3d turn = rotation_about(1, i % 2 == 0 ? -angle : angle);
            const Vec3d across = turn * Vec3d{sizes_[i][0], 0, 0};
            hinge += across;
            return Place{hinge - (across * 0.5) + standing(i), turn, 1, accordion.slack};
        });
        for (Place& place : result.places) place.position.x -= hinge.x / 2;
        result.anchors.assign(count_, {-0.5, 0});
        result.front = {0, 0.35, 1};
        result.floor = -height_ / 2;
        return result;
    }

    Arrangement operator()(const layout::Rack& rack) const {
        constexpr double lift = 0.012;
        const Noise dice(rack.seed, 3);
        Arrangement result = each([&](int i) {
            const double lean =
                radians(rack.lean) * (1 + (0.5 * rack.vary * either_way(dice, i, 0)));
            const double sway =
                0.2 * rack.sway * (either_way(dice, i, 1) + swell(dice.uniform(i, 2)));
            // Turned like slates, so that each overlaps the last without the row running forward.
            const double slate = rack.spacing < 1.05 ? 0.2 : 0;
            const Mat3d turn = rotation_about(1, slate + sway) * rotation_about(0, -lean);
            const Vec3d foot = {(i - ((count_ - 1) / 2.0)) * rack.spacing * width_, -height_ / 2,
                                0};
            return Place{foot + (turn * Vec3d{0, sizes_[i][1] / 2, 0}), turn, 1,
                         1 - (rack.vary * dice.uniform(i, 3))};
        });
        result.anchors.assign(count_, {0, -0.5});
        result.stacking = {0, 0, 1};
        result.lift = lift;
        result.front = {0.45, 0.25, 1};
        result.floor = -height_ / 2;
        return result;
    }

    Arrangement operator()(const layout::Colonnade& hall) const {
        const GroundPath path(hall.points, hall.closed);
        const Noise dice(hall.seed, 4);
        const int pairs = (count_ + 1) / 2;
        const double margin = path.closed() ? 0 : hall.margin;
        Arrangement result = each([&](int i) {
            const int pair = i / 2;
            const double side = i % 2 == 0 ? -1 : 1;
            const double share = fraction(((pair + 0.5) / pairs) - phase_);
            const PathPlace at = path.at(path.length() * std::lerp(margin, 1 - margin, share));
            // On an open path a sheet shrinks away at one end before it returns at the other.
            const double shown =
                path.closed() ? 1 : smoothstep(0.0, 0.5 / pairs, min(share, 1 - share));
            const double scale = shown * (1 + (0.5 * hall.rise * either_way(dice, i, 0)));
            const double face = radians(hall.face + (0.5 * hall.twist * either_way(dice, i, 1)));
            const Vec3d normal =
                (at.right() * (-side * std::cos(face))) - (at.ahead * std::sin(face));
            const double aisle =
                hall.aisle * (1 + (hall.breathe * square(std::sin(2 * pi * share))));
            const double aside = (aisle + (scale * sizes_[i][0] * abs(std::sin(face)))) / 2;
            return Place{at.position + (at.right() * (side * aside)) +
                             Vec3d{0, hall.hover + (scale * sizes_[i][1] / 2), 0},
                         rotation_about(1, std::atan2(normal.x, normal.z)), scale,
                         1 - (hall.drape * dice.uniform(i, 2))};
        });
        result.front = path.closed() ? Vec3d{0, 0.45, 1} : Vec3d{0, 0.06, 0} - path.at(0).ahead;
        result.floor = 0;
        result.turn_length = 4 * path.length();
        return result;
    }

    Arrangement operator()(const layout::Sheet& sheet) const {
        const Pair pitch = {sheet.cell_width.value_or(width_) + sheet.gutter,
                            sheet.cell_height.value_or(height_) + sheet.gutter};
        const int rows = max(sheet.rows, (count_ + sheet.columns - 1) / sheet.columns);
        Arrangement result = each([&](int i) {
            const int row = i / sheet.columns;
            return Place{{((i % sheet.columns) - ((sheet.columns - 1) / 2.0)) * pitch[0],
                          (((rows - 1) / 2.0) - row) * pitch[1], 0}};
        });
        if (const double border = (2 * sheet.backing_margin) - sheet.gutter; sheet.backing) {
            result.backing = {(sheet.columns * pitch[0]) + border, (rows * pitch[1]) + border};
        }
        return result;
    }

    Arrangement operator()(const layout::Custom& custom) const {
        const auto options = std::span(custom.options).first(custom.type->options.size());
        return each(
            [&](int i) { return custom.type->place({options, i, count_, phase_, sizes_[i]}); });
    }

private:
    template <class PlaceOf>
    Arrangement each(const PlaceOf& place_of) const {
        Arrangement result;
        result.places.reserve(count_);
        for (int i = 0; i < count_; ++i) result.places.push_back(place_of(i));
        result.turn_length = 16 * width_;
        return result;
    }

    // `place_of` works in the table's plane as if that faced the front.
    template <class PlaceOf>
    Arrangement on_table(double lift, const PlaceOf& place_of) const {
        Arrangement result = each([&, down = laid_down()](int i) {
            Place place = place_of(i);
            place.position = (down * place.position) + Vec3d{0, table_gap + (i * lift), 0};
            place.turn = down * place.turn;
            return place;
        });
        result.stacking = {0, 1, 0};
        result.lift = lift;
        result.front = over_table;
        return result;
    }

    // From 0 at the first sheet to 1 at the last.
    double along(int i) const { return count_ > 1 ? i / (count_ - 1.0) : 0.5; }
    // From -1 to 1, four times in a turn of the phase.
    double swell(double start = 0) const { return std::sin(2 * pi * ((4 * phase_) + start)); }
    Vec3d standing(int i) const { return {0, (sizes_[i][1] - height_) / 2, 0}; }

    static double either_way(const Noise& dice, int i, int draw) {
        return (2 * dice.uniform(i, draw)) - 1;
    }

    // A short last row is centred.
    Vec3d in_grid(int i, int columns, const Pair& pitch) const {
        const int rows = (count_ + columns - 1) / columns;
        const int row = i / columns;
        const int in_row = min(columns, count_ - (row * columns));
        return {((i % columns) - ((in_row - 1) / 2.0)) * pitch[0],
                (((rows - 1) / 2.0) - row) * pitch[1], 0};
    }

    int wide_columns(const Pair& pitch) const {
        constexpr double aspect = 1.7;
        const double rows = max(std::round(sqrt(count_ * pitch[0] / (aspect * pitch[1]))), 1.0);
        return static_cast<int>(std::ceil(count_ / rows));
    }

    std::span<const Pair> sizes_;
    int count_;
    double phase_;
    double width_ = 0;  // the greatest of any sheet
    double height_ = 0;
};

}  // namespace

Arrangement arrange(const layout::Layout& layout, std::span<const Pair> sizes, double phase) {
    return std::visit(Arranger(sizes, phase), layout);
}

}  // namespace tatter
