#include <tatter/pointer.h>

#include "api/world.hpp"
#include "play/pointers.hpp"

using namespace tatter;
using namespace tatter::api;

namespace {

Ray ray_of(const tt_ray& ray) {
    const auto [from, along] = ray;
    return {{from.x, from.y, from.z}, {along.x, along.y, along.z}};
}

// For a result that the host may not want.
template <class T>
void give(T* wanted, T value) {
    if (wanted != nullptr) *wanted = value;
}

// What pointers do shows only after a step, so none of this makes a picture stale.
Pointers& pointers_of(tt_context* tt, tt_world world) {
    return world_of(tt, world).show.pointers();
}

}  // namespace

tt_status tt_world_pick(tt_context* tt, tt_world world, tt_ray ray, tt_hit* hit) {
    return guard(tt, [&] {
        output(hit, "hit").sheet = -1;
        if (const std::optional<Hit> found = pointers_of(tt, world).pick(ray_of(ray)))
            *hit = {found->sheet.index, found->sheet.in_field, to_c(found->at),
                    to_c(found->position)};
    });
}

tt_status tt_world_pointer(tt_context* tt, tt_world world, int id, tt_phase phase, tt_ray ray,
                           tt_gesture* gesture) {
    return guard(tt, [&] {
        give(gesture, TT_GESTURE_NONE);
        const auto own = static_cast<Phase>(choice(phase, TT_POINTER_LEAVE, "phase"));
        give(gesture, static_cast<tt_gesture>(pointers_of(tt, world).send(id, own, ray_of(ray))));
    });
}

tt_status tt_world_wheel(tt_context* tt, tt_world world, double delta, bool* used) {
    return guard(tt, [&] {
        give(used, false);
        give(used, pointers_of(tt, world).wheel(delta));
    });
}

tt_status tt_world_key(tt_context* tt, tt_world world, tt_key key, bool pressed, bool* used) {
    return guard(tt, [&] {
        give(used, false);
        const auto own = static_cast<Button>(choice(key, TT_KEY_END, "key"));
        give(used, pointers_of(tt, world).key(own, pressed));
    });
}

tt_status tt_sheet_handle(tt_context* tt, tt_world world, int sheet, tt_vec3* position) {
    return guard(tt, [&] {
        output(position, "position");
        const std::optional<Vec3d> handle = pointers_of(tt, world).handle(sheet);
        if (!handle) {
            throw Error(
                TT_UNSUPPORTED, "sheet",
                "has no handle; only posed paper with peel, flip, letter-fold or unroll does");
        }
        *position = to_c(*handle);
    });
}

tt_status tt_sheet_set_state(tt_context* tt, tt_world world, int sheet, bool in_field,
                             const char* state) {
    return guard(
        tt, [&] { pointers_of(tt, world).set_state({sheet, in_field}, text_of(state, "state")); });
}

tt_status tt_sheet_get_state(tt_context* tt, tt_world world, int sheet, bool in_field,
                             const char** state) {
    return guard(tt, [&] {
        output(state, "state");
        *state = tt->give(pointers_of(tt, world).state({sheet, in_field}));
    });
}

tt_status tt_world_recording(tt_context* tt, tt_world world, const char** json) {
    return guard(tt, [&] {
        output(json, "json");
        *json = tt->give(pointers_of(tt, world).recording());
    });
}
