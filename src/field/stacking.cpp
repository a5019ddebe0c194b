#include "field/stacking.hpp"

#include <array>

#include "shape/program.hpp"

namespace tatter {
namespace {

constexpr int side = 7;  // samples each way
constexpr std::size_t most_beneath = 12;
constexpr double apart = -1e9;

// A sheet as heights over its own plane, which suits one that does not curl right over.
class Relief {
public:
    explicit Relief(const FieldSheetView& sheet) : sheet_(&sheet) {
        const shape::Outline flat = sheet.outline();
        const shape::Program program(sheet.pose.stack, flat, sheet.pose.time);
        for (int i = 0; i < side * side; ++i) {
            const auto share = [](int step) { return (step / (side - 1.0)) - 0.5; };
            const shape::Planar at = {share(i % side) * flat.width, share(i / side) * flat.height};
            const Vec3d point = program.map(shape::flat_point(flat, at)).position;
            points_[i] = sheet.to_world(point);
            heights_[i] = point.z * sheet.paper->unit * sheet.scale;
        }
    }

    Vec3d normal() const { return sheet_->pose.turn * Vec3d{0, 0, 1}; }

    // The farthest that any point of `other` is behind this sheet (`way` 1) or before it (-1).
    // Points beside it count for less the farther off they are.
    double overlap(const Relief& other, double way) const {
        double most = apart;
        for (const Vec3d& point : other.points_) {
            const Vec3d local = (point - sheet_->pose.shift) * sheet_->pose.turn;
            std::array<double, 2> cell = {};
            double beside = 0;
            for (int axis = 0; axis < 2; ++axis) {
                const double length = (sheet_->size[axis] * sheet_->scale) + 1e-9;
                beside += max(abs(local[axis]) - (length / 2), 0.0);
                cell[axis] = clamp((local[axis] / length) + 0.5, 0.0, 1 - 1e-9) * (side - 1);
            }
            most = max(most, (way * (height_at(cell) - local.z)) - (0.5 * beside));
        }
        return most;
    }

private:
    double height_at(const std::array<double, 2>& cell) const {
        const int x = static_cast<int>(cell[0]);
        const int y = static_cast<int>(cell[1]);
        const auto row = [&](int at) {
            const double left = heights_[(at * side) + x];
            return left + ((heights_[(at * side) + x + 1] - left) * (cell[0] - x));
        };
        return row(y) + ((row(y + 1) - row(y)) * (cell[1] - y));
    }

    const FieldSheetView* sheet_;
    std::array<Vec3d, std::size_t{side} * side> points_;
    std::array<double, std::size_t{side} * side> heights_ = {};
};

}  // namespace

std::vector<double> stacking_lifts(std::span<const FieldSheetView> sheets, const Vec3d& up,
                                   double gap) {
    const std::vector<Relief> reliefs(sheets.begin(), sheets.end());
    const auto per_height = [&](const Relief& relief) {
        return 1 / max(dot(relief.normal(), up), 0.3);
    };
    std::vector<double> lifts(sheets.size());
    for (std::size_t i = 1; i < sheets.size(); ++i) {
        for (std::size_t j = i - min(i, most_beneath); j < i; ++j) {
            const double sunk = max(reliefs[j].overlap(reliefs[i], 1) * per_height(reliefs[j]),
                                    reliefs[i].overlap(reliefs[j], -1) * per_height(reliefs[i]));
            lifts[i] = max(lifts[i], lifts[j] + sunk + gap);
        }
    }
    return lifts;
}

}  // namespace tatter
