#include "play/pointers/targets.hpp"

#include <utility>

#include "field/field.hpp"
#include "field/sheet_mesh.hpp"
#include "scene/consistency.hpp"
#include "shape/handles.hpp"
#include "sheet/ray_cast.hpp"
#include "stage/stage.hpp"
#include "world/rolled_paper.hpp"

namespace tatter {

std::optional<Vec3d> meet_plane(const Ray& ray, const Vec3d& point, const Vec3d& normal) {
    constexpr double farthest = 1e4;  // m
    const double distance = dot(point - ray.origin, normal) / dot(ray.direction, normal);
    if (distance >= 0 && distance * length(ray.direction) < farthest)
        return ray.origin + (ray.direction * distance);
    return std::nullopt;
}

std::optional<Vec3d> Pad::meet(const Ray& ray) const {
    const std::optional<Vec3d> point = meet_plane(ray, place.position, normal());
    if (!point) return std::nullopt;
    const auto [x, y] = coordinates(*point);
    return abs(x) <= size[0] / 2 && abs(y) <= size[1] / 2 ? point : std::nullopt;
}

const shape::Behavior* behavior_of(const SheetSpec& sheet) {
    return sheet.shape.behavior && !sheet.shape.deformers ? &*sheet.shape.behavior : nullptr;
}

double progress_at(const SheetSpec& sheet, double time) {
    const shape::Behavior* const behavior = behavior_of(sheet);
    if (behavior == nullptr) return 0;
    return shape::played_progress(*behavior, sheet.shape.play ? time : 0, sheet.shape.on_twos);
}

Mat3d shown_turn(const Scene& scene) {
    return rotation_about(1, radians(scene.staging ? scene.staging->turn : 0));
}

bool Targets::has(SheetId sheet) const {
    const Field* const field = this->field();
    const std::size_t count = !sheet.in_field    ? show_->scene().sheets.size()
                              : field != nullptr ? field->count()
                                                 : 0;
    return sheet.index >= 0 && std::cmp_less(sheet.index, count);
}

const SheetSpec& Targets::given(SheetId sheet) const {
    const Scene& scene = show_->file().scene;
    if (!sheet.in_field) return scene.sheets[sheet.index];
    return scene.field->papers[scene.field->sheet(sheet.index).paper];
}

const SheetSpec& Targets::now(SheetId sheet) const {
    if (!sheet.in_field) return show_->scene().sheets[sheet.index];
    const auto& paper = field()->touch(sheet.index).paper;
    return paper ? *paper : given(sheet);
}

const StateTable* Targets::table(SheetId sheet) const {
    return has(sheet) ? given(sheet).states.get() : nullptr;
}

Pad Targets::pad(SheetId sheet) const {
    const SheetSpec& spec = now(sheet);
    if (!sheet.in_field) {
        return {{turn() * to_vec(spec.position), turn() * world_rotation(to_vec(spec.rotation))},
                spec.size};
    }
    const Field& field = *this->field();
    const FieldTouch& touch = field.touch(sheet.index);
    return {between(field.place(sheet.index), touch.held, touch.hold),
            size_of(field.spec().sheet(sheet.index), spec)};
}

Pad Targets::pad(const DropZone& zone) const {
    if (zone.sheet) return pad(SheetId{*zone.sheet});
    const double unit = show_->scene().file_unit;
    return {{turn() * to_vec(zone.position) * unit, turn() * world_rotation(to_vec(zone.rotation))},
            {zone.size[0] * unit, zone.size[1] * unit}};
}

Vec3d Targets::probe(SheetId sheet, const Pair& at) const {
    if (!sheet.in_field) return world().probe(sheet.index, at);
    return tatter::probe(field()->view().sheets[sheet.index], at);
}

std::optional<Vec3d> Targets::handle(int sheet) const {
    const SheetSpec& spec = now({sheet});
    const shape::Behavior* const behavior = behavior_of(spec);
    if (behavior == nullptr || is_simulated(spec)) return std::nullopt;
    const std::optional<shape::Planar> place =
        shape::handle_of(shape::with_progress(*behavior, progress_at(spec, world().time())),
                         shape::Outline::of(spec.size, spec.unit));
    if (!place) return std::nullopt;
    return world().probe(sheet, {(*place)[0] * spec.unit, (*place)[1] * spec.unit});
}

RolledPaper* Targets::strip(SheetId sheet) const {
    if (sheet.in_field || !has(sheet)) return nullptr;
    return dynamic_cast<RolledPaper*>(&world().actor(sheet.index));
}

stage::Stage* Targets::stage() const {
    stage::Stage* const stage = world().stage();
    return stage != nullptr && stage->is_steerable() ? stage : nullptr;
}

std::optional<RayHit> Targets::pick_sheet(int sheet, const Ray& ray, Detail detail) const {
    const SheetSpec& spec = now({sheet});
    const Vec3d origin = ray.origin * turn();
    const Vec3d direction = ray.direction * turn();
    const SheetView view = world().actor(sheet).view();
    if (spec.is_paper()) return cast_ray(*std::get<const PaperSurface*>(view), origin, direction);
    const Surface& cloth = *std::get<const Surface*>(view);
    if (detail != Detail::threads) {
        const auto hit = cast_ray_roughly(Lattice::of(spec), cloth, origin, direction);
        if (hit || detail == Detail::rough) return hit;
    }
    // Laying out the threads takes hundreds of times as long as all the rest.
    constexpr double thread_reach = 0.05;  // m
    const Vec3d forward = normalized(direction);
    const auto is_near = [&](const SurfaceNode& node) {
        return length(cross(vec_cast<double>(node.position) - origin, forward)) < thread_reach;
    };
    if (std::ranges::none_of(cloth.nodes, is_near)) return std::nullopt;
    return cast_ray(Lattice::of(spec), cloth, origin, direction);
}

std::optional<Hit> Targets::pick(const Ray& ray, Detail detail) const {
    std::optional<Hit> nearest;
    double least = HUGE_VAL;
    const auto consider = [&](SheetId sheet, const Pair& at, double distance) {
        if (distance >= least) return;
        least = distance;
        nearest = {sheet, at, ray.origin + (ray.direction * distance)};
    };
    for (int sheet = 0; has({sheet}); ++sheet) {
        if (const auto hit = pick_sheet(sheet, ray, detail))
            consider({sheet}, hit->at, hit->distance);
    }
    if (Field* const field = this->field()) {
        if (const auto hit = field->pick(ray.origin, ray.direction))
            consider({hit->sheet, true}, hit->at, hit->distance);
    }
    return nearest;
}

void Targets::tell(Event::Kind kind, SheetId sheet, const Pair& at, double value,
                   const std::string& name) const {
    world().events().push({kind, sheet.index, sheet.in_field, world().time(), at, value, name});
}

}  // namespace tatter
