#include "world/hosted_shape.hpp"

#include "math/rotation.hpp"

namespace tatter {
namespace {

Frame laid_along(const shape::Point<double>& folded, double unit,
                 const HostedShape::Sampler& sample) {
    const Vec3d at = folded.position * unit;
    const Frame under = sample({at.x, at.y});
    const Mat3d axes = {under.along[0], under.along[1],
                        normalized(cross(under.along[0], under.along[1]))};
    return {under.position + (axes.z * at.z), {folded.along_x * axes, folded.along_y * axes}};
}

}  // namespace

bool HostedShape::does_nothing() const {
    return is_still() && player_.moment().stack.empty();
}

void HostedShape::apply(std::span<const Pair> places, std::span<Frame> frames,
                        const Sampler& sample) const {
    if (does_nothing()) return;
    const shape::Moment moment = player_.moment();
    shape::Stack in_material;
    shape::Stack in_space;
    for (const shape::Deformer& deformer : moment.stack) {
        const auto* const fold = std::get_if<shape::Fold>(&deformer);
        (fold != nullptr && fold->in_material ? in_material : in_space).push_back(deformer);
    }
    const shape::Program folding(in_material, player_.outline(), moment.time);
    const shape::Program shaping(in_space, player_.outline(), moment.time);
    const double unit = spec_->unit;
    const Vec3d origin = to_vec(spec_->position);
    const Mat3d placed = world_rotation(to_vec(spec_->rotation));
    const Mat3d turn = placed * moment.turn;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        shape::Point<double> point =
            shape::flat_point(player_.outline(), {places[i][0] / unit, places[i][1] / unit});
        const Frame frame =
            in_material.empty() ? frames[i] : laid_along(folding.map(point), unit, sample);
        point.position = ((frame.position - origin) * placed) / unit;
        point.along_x = frame.along[0] * placed;
        point.along_y = frame.along[1] * placed;
        point = shaping.map(point);
        frames[i] = {origin + (((turn * point.position) + (placed * moment.shift)) * unit),
                     {turn * point.along_x, turn * point.along_y}};
    }
}

}  // namespace tatter
