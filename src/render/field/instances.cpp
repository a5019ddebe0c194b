#include "render/field/instances.hpp"

#include <bit>
#include <stdexcept>

#include "math/noise.hpp"
#include "render/paper/look.hpp"
#include "shape/wgsl.hpp"

namespace tatter::embedded {
extern const std::string_view field_place_wgsl;
}

namespace tatter::render::field {
namespace {

// A curl or a roll makes one where it meets paper that has already been lifted.
bool has_kink(const shape::Stack& stack) {
    static const Kinds sharp = kinds_of({shape::Fold{}, shape::Crumple{}});
    static const Kinds winding = kinds_of({shape::Curl{}, shape::Roll{}});
    for (std::size_t i = 0; i < stack.size(); ++i) {
        if (((i == 0 ? sharp : sharp | winding) >> stack[i].index() & 1) != 0) return true;
    }
    return false;
}

}  // namespace

Instance instance_of(const FieldSheetView& sheet, std::size_t index, std::vector<Four>& numbers) {
    const auto single = [](double value) { return static_cast<float>(value); };
    const auto next = [&] { return static_cast<std::uint32_t>(numbers.size()); };
    const PaperPose& pose = sheet.pose;
    Instance instance;
    instance.turn_x = vec_cast<float>(pose.turn.x);
    instance.turn_y = vec_cast<float>(pose.turn.y);
    instance.turn_z = vec_cast<float>(pose.turn.z);
    instance.shift = vec_cast<float>(pose.shift);
    instance.scale = single(sheet.scale);
    instance.unit = single(sheet.paper->unit);
    instance.wrinkles = paper::crushing_of(pose.stack);
    instance.index = static_cast<std::uint32_t>(index);
    instance.size = {single(sheet.size[0]), single(sheet.size[1])};
    if (const Noise roll(static_cast<int>(index), 49); index > 0) {
        instance.tile_shift = {single(roll.uniform(0, 0)), single(roll.uniform(1, 0))};
    }

    const shape::Program program(pose.stack, sheet.outline(), pose.time);
    if (program.calls_host()) {
        throw std::invalid_argument("a host's deformer runs on the CPU, so it cannot bend a field");
    }
    const auto append = [&](const auto& values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (i % 4 == 0) numbers.emplace_back();
            numbers.back()[i % 4] = static_cast<float>(values[i]);
        }
    };
    instance.first = next();
    instance.deformers = static_cast<std::uint32_t>(program.kinds().size());
    append(program.numbers());
    append(program.kinds());

    instance.first_line = next();
    instance.creases = static_cast<std::uint32_t>(sheet.creases.size());
    for (const auto& [direction, offset, strength, extent] : sheet.creases) {
        numbers.push_back({direction[0], direction[1], offset, strength});
        numbers.push_back({extent[0], extent[1], 0, 0});
    }
    return instance;
}

Kinds kinds_of(const shape::Stack& stack) {
    Kinds kinds = 0;
    for (const shape::Deformer& deformer : stack) kinds |= 1 << deformer.index();
    return kinds;
}

std::string placing_wgsl(Kinds kinds) {
    std::vector<shape::Kind> listed;
    for (int kind = 0; kind < static_cast<int>(shape::Kind::custom); ++kind) {
        if ((kinds >> kind & 1) != 0) listed.push_back(static_cast<shape::Kind>(kind));
    }
    return shape::deformer_wgsl(listed, "numbers").append(embedded::field_place_wgsl);
}

shape::Segments detail_for(const FieldSheetView& sheet, double tolerance) {
    constexpr double standard_error = 0.0004 * shape::page_unit;  // m; see shape/grid.cpp
    constexpr unsigned most = 128;
    if (sheet.pose.stack.empty()) return {1, 1};
    shape::Segments segments =
        shape::choose_segments({&sheet.pose.stack, 1}, sheet.outline(), std::nullopt);
    // The error of a chord goes as the square of its length.
    const double share = min(sqrt(standard_error * sheet.scale / tolerance), 2.0);
    // At a kink it goes as the length itself.
    const double longest = has_kink(sheet.pose.stack) ? 6 * tolerance / sheet.scale : 1e9;
    for (int axis = 0; axis < 2; ++axis) {
        const double count =
            max(share * segments[axis], min(sheet.size[axis] / longest, 1.0 * segments[axis]));
        segments[axis] =
            static_cast<int>(min(std::bit_ceil(static_cast<unsigned>(0.85 * count) + 1), most));
    }
    return segments;
}

}  // namespace tatter::render::field
