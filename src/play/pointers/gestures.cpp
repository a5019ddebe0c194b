#include "play/pointers/gestures.hpp"

#include "field/field.hpp"
#include "shape/handles.hpp"
#include "world/actor.hpp"

namespace tatter {
namespace {

constexpr double cloth_lift = 0.35;  // as GrabSpec::lift

}  // namespace

bool Gestures::Pointer::is_sound() const {
    if (!are_sound(aim, over, hit, normal, tip, depth, progress, pitch, drives_state)) return false;
    if (gesture == Gesture::none || gesture == Gesture::turn || gesture == Gesture::walk)
        return true;
    const bool may_be_in_field = gesture == Gesture::press || gesture == Gesture::carry;
    return gesture < Gesture::walk && hit.sheet.index >= 0 &&
           (may_be_in_field || !hit.sheet.in_field);
}

void Gestures::keep(Archive& archive) {
    archive.keep(touches_, pointers_, turning_);
    Archive::check(turning_ >= -1 && turning_ <= 1);
}

Gestures::Pointer Gestures::pointer(int id) const {
    const auto found = pointers_.find(id);
    return found == pointers_.end() ? Pointer() : found->second;
}

Gesture Gestures::point(int id, Phase phase, const Aim& aim) {
    Pointer& pointer = pointers_[id];
    pointer.hand = id + 1;
    const bool lost = pointer.hit.sheet.index >= 0 && !targets_.has(pointer.hit.sheet);
    if (pointer.gesture != Gesture::none && (lost || phase == Phase::leave)) release(pointer, true);
    if (phase == Phase::leave) {
        hover(pointer, std::nullopt);
        pointers_.erase(id);
        return Gesture::none;
    }
    pointer.aim = aim;
    if (pointer.gesture != Gesture::none) {
        drag(pointer);
        if (phase != Phase::up) return pointer.gesture;
        const bool was_picked =
            pointer.drives_state && touches_.state(pointer.hit.sheet) == "picked";
        release(pointer, false);
        // It is still under the pointer, which must move before it counts as having entered.
        if (was_picked) return Gesture::none;
    }
    const bool pressing = phase == Phase::down;
    const Found found = find(pointer, pressing ? Targets::Detail::enough : Targets::Detail::rough);
    hover(pointer, found.hit);
    if (!pressing) return found.gesture;
    press(pointer, found);
    return pointer.gesture;
}

void Gestures::hover(Pointer& pointer, const std::optional<Hit>& hit) {
    std::optional<SheetId> over;
    if (hit && targets_.table(hit->sheet) != nullptr) over = hit->sheet;
    const std::optional<SheetId> before = std::exchange(pointer.over, over);
    if (before == over) return;
    const auto stays = [&](const auto& entry) { return entry.second.over == before; };
    if (before && std::ranges::none_of(pointers_, stays)) touches_.fire(*before, Trigger::leave);
    if (over) touches_.fire(*over, Trigger::enter);
}

void Gestures::press(Pointer& pointer, const Found& found) {
    if (found.gesture == Gesture::none) return;
    const Ray& ray = pointer.aim.ray;
    const Vec3d forward = normalized(ray.direction);
    const bool on_background =
        !found.hit || found.gesture == Gesture::walk ||
        (found.gesture == Gesture::turn && targets_.strip(found.hit->sheet) == nullptr);
    pointer.normal = forward;
    if (on_background) {
        const Vec3d centre = targets_.turn() * to_vec(targets_.field()->spec().position);
        const Vec3d ahead = ray.origin + (forward * length(centre - ray.origin));
        pointer.hit = {
            {-1, true}, {}, found.hit ? found.hit->position : pointer.aim.point.value_or(ahead)};
    } else {
        pointer.hit = *found.hit;
        // In the plane that the sheet was laid in, unless that is seen too nearly edge on.
        const Vec3d normal = targets_.pad(pointer.hit.sheet).normal();
        if (abs(dot(normal, forward)) > 0.5) pointer.normal = normal;
    }
    if (found.gesture == Gesture::grab && !close_hand(pointer)) return;
    const SheetId sheet = pointer.hit.sheet;
    pointer.gesture = found.gesture;
    pointer.tip = pointer.hit.position;
    pointer.depth = 0;
    pointer.banner = -1;
    pointer.drives_state = false;
    if (found.gesture == Gesture::handle) {
        pointer.progress = progress_at(targets_.now(sheet), targets_.world().time());
        touches_.set_progress(sheet.index, pointer.progress);
    } else if (found.gesture == Gesture::carry) {
        touches_.pick_up(sheet, pointer.tip);
    } else if (found.gesture == Gesture::turn) {
        turn(pointer, {});
    } else if (found.gesture == Gesture::walk) {
        pointer.pitch = forward.y;
        pointer.banner = found.hit ? found.hit->sheet.index : -1;
    } else {
        touches_.fire(sheet, Trigger::enter);
        pointer.drives_state = touches_.fire(sheet, Trigger::down);
    }
    // A hand tells of itself.
    if (found.gesture != Gesture::grab) targets_.tell(Event::Kind::grab, sheet, pointer.hit.at);
}

bool Gestures::close_hand(const Pointer& pointer) const {
    const Hit& hit = pointer.hit;
    GrabSpec style;
    style.at = hit.at;
    style.lift = targets_.now(hit.sheet).is_paper() ? 0 : cloth_lift;
    return targets_.world().actor(hit.sheet.index).close_hand(pointer.hand, style);
}

void Gestures::drag(Pointer& pointer) {
    const Ray& ray = pointer.aim.ray;
    const Vec3d forward = normalized(ray.direction);
    const Vec3d before = pointer.tip;
    pointer.tip = pointer.aim.point.value_or(
        meet_plane(ray, pointer.hit.position, pointer.normal).value_or(before));
    const Vec3d offset = pointer.tip - pointer.hit.position;
    const SheetId sheet = pointer.hit.sheet;

    const StateTable* const table = targets_.table(sheet);
    if (pointer.drives_state && table != nullptr &&
        length(offset) > table->pick_threshold * targets_.given(sheet).unit &&
        touches_.fire(sheet, Trigger::pick) && pointer.gesture == Gesture::press) {
        pointer.gesture = Gesture::carry;
        touches_.pick_up(sheet, pointer.hit.position);
    }
    if (pointer.gesture == Gesture::grab) {
        targets_.world()
            .actor(sheet.index)
            .aim_hand(pointer.hand, (offset + (forward * pointer.depth)) * targets_.turn());
    }
    if (pointer.gesture == Gesture::handle) drag_handle(pointer, offset);
    if (pointer.gesture == Gesture::turn) turn(pointer, pointer.tip - before);
    if (pointer.gesture == Gesture::walk) walk(pointer);
    if (Carried* const carried = touches_.carried(sheet);
        carried != nullptr && pointer.gesture == Gesture::carry) {
        const DropZone* const zone = zone_under(pointer);
        const Vec3d over =
            zone != nullptr ? targets_.pad(*zone).meet(ray).value_or(pointer.tip) : pointer.tip;
        carried->aim_at(over, -forward);
    }
}

void Gestures::drag_handle(const Pointer& pointer, const Vec3d& offset) {
    const SheetId sheet = pointer.hit.sheet;
    const SheetSpec& spec = targets_.now(sheet);
    const shape::Behavior* const behavior = behavior_of(spec);
    if (behavior == nullptr) return;
    const Vec3d own = (offset * targets_.pad(sheet).place.turn) / spec.unit;
    const std::optional<double> progress =
        shape::dragged_progress(shape::with_progress(*behavior, pointer.progress),
                                shape::Outline::of(spec.size, spec.unit), {own.x, own.y});
    if (!progress) return;
    touches_.set_progress(sheet.index, *progress);
    targets_.tell(Event::Kind::progress, sheet, pointer.hit.at, *progress);
}

void Gestures::release(Pointer& pointer, bool cancelled) {
    const SheetId sheet = pointer.hit.sheet;
    const Gesture gesture = std::exchange(pointer.gesture, Gesture::none);
    if (gesture != Gesture::grab) {
        targets_.tell(Event::Kind::release, sheet, pointer.hit.at);
    } else if (targets_.has(sheet)) {
        targets_.world().actor(sheet.index).open_hand(pointer.hand);
    }
    if (sheet.index < 0) end_travel(pointer, cancelled);

    if (pointer.drives_state && touches_.fire(sheet, Trigger::up)) return;
    if (!pointer.drives_state && gesture != Gesture::carry) return;
    pointer.over.reset();
    const DropZone* zone = cancelled || !targets_.has(sheet) ? nullptr : zone_under(pointer);
    if (pointer.drives_state) {
        const bool went =
            touches_.fire(sheet, zone != nullptr ? Trigger::place : Trigger::put_back);
        if (touches_.state(sheet) == "rest") return;
        if (!went) zone = nullptr;  // the host has sent it elsewhere meanwhile
    }
    touches_.put_down(sheet, zone);
    if (zone == nullptr) return;
    const Pad pad = targets_.pad(*zone);
    const Pair at = pad.coordinates(pad.meet(pointer.aim.ray).value_or(pad.place.position));
    targets_.tell(Event::Kind::drop, sheet, at, 0, zone->name);
}

}  // namespace tatter
