// What is under a pointer, and what pressing it there would do.
#include "field/field.hpp"
#include "play/pointers/gestures.hpp"
#include "scene/consistency.hpp"
#include "shape/handles.hpp"
#include "world/rolled_paper.hpp"

namespace tatter {
namespace {

double distance_along(const Ray& ray, const Vec3d& point) {
    return dot(point - ray.origin, normalized(ray.direction));
}

bool handle_is_free(const SheetSpec& sheet) {
    const shape::Behavior* const behavior = behavior_of(sheet);
    return behavior != nullptr && !(sheet.states && sheet.states->sets_progress) &&
           shape::handle_of(*behavior, {}).has_value();
}

}  // namespace

// A sheet that curls away from a hovering pointer is not left until its flat outline is.
std::optional<Hit> Gestures::hit_under(const Pointer& pointer, Targets::Detail detail) const {
    if (pointer.aim.hit && targets_.has(pointer.aim.hit->sheet)) return pointer.aim.hit;
    const Ray& ray = pointer.aim.ray;
    const std::optional<Hit> hit = targets_.pick(ray, detail);
    if (!pointer.over || !targets_.has(*pointer.over) || (hit && hit->sheet == *pointer.over))
        return hit;
    const SheetSpec& spec = targets_.now(*pointer.over);
    if (is_simulated(spec) || spec.strip) return hit;
    const Pad pad = targets_.pad(*pointer.over);
    const std::optional<Vec3d> point = pad.meet(ray);
    if (!point || (hit && distance_along(ray, hit->position) < distance_along(ray, *point)))
        return hit;
    return Hit{*pointer.over, pad.coordinates(*point), *point};
}

// A handle is at an edge, so a pointer may well be just off its sheet.
std::optional<Hit> Gestures::handle_under(const Ray& ray, const std::optional<Hit>& front) const {
    constexpr double reach = 0.1;  // of the sheet's shorter side
    for (int sheet = 0; targets_.has({sheet}); ++sheet) {
        if ((front && front->sheet != SheetId{sheet}) || !handle_is_free(targets_.given({sheet})))
            continue;
        const std::optional<Vec3d> handle = targets_.handle(sheet);
        if (!handle) continue;
        const Pad pad = targets_.pad(SheetId{sheet});
        const Vec3d nearest =
            ray.origin + (normalized(ray.direction) * positive_part(distance_along(ray, *handle)));
        if (length(nearest - *handle) < reach * min(pad.size[0], pad.size[1]))
            return front.value_or(Hit{{sheet}, pad.coordinates(*handle), nearest});
    }
    return std::nullopt;
}

// A field that plays by itself can be turned only by its sheets.
Gesture Gestures::gesture_on_field(bool by_a_sheet) const {
    if (targets_.stage() != nullptr) return Gesture::walk;
    const Field* const field = targets_.field();
    if (field == nullptr || targets_.show().scene().stage) return Gesture::none;
    const FieldMotion::Driver driver = field->spec().motion.driver;
    const bool turns =
        by_a_sheet ? driver != FieldMotion::Driver::none : driver == FieldMotion::Driver::drag;
    return turns ? Gesture::turn : Gesture::none;
}

Gesture Gestures::gesture_on(const Hit& hit) const {
    const SheetSpec& spec = targets_.now(hit.sheet);
    if (is_simulated(spec)) return Gesture::grab;
    if (const RolledPaper* const strip = targets_.strip(hit.sheet))
        return strip->is_wound(hit.at) ? Gesture::turn : Gesture::grab;
    if (hit.sheet.in_field && targets_.stage() != nullptr) return Gesture::walk;
    const std::string state = touches_.state(hit.sheet);
    if (state == "rest" || state == "hover") return Gesture::press;
    if (hit.sheet.in_field) return gesture_on_field(true);
    if (handle_is_free(targets_.given(hit.sheet))) return Gesture::handle;
    const shape::Behavior* const behavior = behavior_of(spec);
    const bool loose = state.empty() && behavior != nullptr &&
                       std::holds_alternative<shape::behavior::Carry>(*behavior);
    return loose ? Gesture::carry : gesture_on_field(false);
}

Gestures::Found Gestures::find(const Pointer& pointer, Targets::Detail detail) const {
    Found found = {hit_under(pointer, detail)};
    if (const std::optional<Hit> handle = handle_under(pointer.aim.ray, found.hit)) {
        found = {handle, Gesture::handle};
    } else {
        found.gesture = found.hit ? gesture_on(*found.hit) : gesture_on_field(false);
    }
    // Only hands can share a sheet, and only one pointer turns a field or walks.
    for (const auto& [id, other] : pointers_) {
        const bool travels = found.gesture == Gesture::turn || found.gesture == Gesture::walk;
        const bool same =
            (found.hit && other.gesture != Gesture::none && other.hit.sheet == found.hit->sheet) ||
            (travels && found.gesture == other.gesture);
        if (same && found.gesture != Gesture::grab) found.gesture = Gesture::none;
    }
    return found;
}

const DropZone* Gestures::zone_under(const Pointer& pointer) const {
    const PointerScript* const script = targets_.show().file().scene.pointers.get();
    if (script == nullptr) return nullptr;
    const Ray& ray = pointer.aim.ray;
    const DropZone* nearest = nullptr;
    double least = HUGE_VAL;
    for (const DropZone& zone : script->zones) {
        if (zone.sheet && SheetId{*zone.sheet} == pointer.hit.sheet) continue;
        const std::optional<Vec3d> point = targets_.pad(zone).meet(ray);
        if (!point || distance_along(ray, *point) >= least) continue;
        least = distance_along(ray, *point);
        nearest = &zone;
    }
    return nearest;
}

}  // namespace tatter
