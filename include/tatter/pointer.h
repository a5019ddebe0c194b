/* Pointers as rays, for a host with its own camera; view.h has them as pixels. A pointer does what
 * suits the thing under it: it grabs a simulated sheet or a strip, drags a behavior's handle,
 * drives a sheet's states, turns a field, or walks a stage. */
#ifndef TATTER_POINTER_H
#define TATTER_POINTER_H

#include <tatter/context.h>

typedef enum tt_phase {
    TT_POINTER_MOVE = 0, /* pressed or not */
    TT_POINTER_DOWN = 1,
    TT_POINTER_UP = 2,
    TT_POINTER_LEAVE = 3 /* or cancelled */
} tt_phase;

/* What a pointer is doing, or would do if pressed. */
typedef enum tt_gesture {
    TT_GESTURE_NONE = 0,
    TT_GESTURE_GRAB = 1,
    TT_GESTURE_HANDLE = 2,
    TT_GESTURE_PRESS = 3,
    TT_GESTURE_CARRY = 4,
    TT_GESTURE_TURN = 5,
    TT_GESTURE_WALK = 6
} tt_gesture;

/* Left and right turn a field, or go from banner to banner of a stage. The rest walk a stage. */
typedef enum tt_key {
    TT_KEY_UP = 0,
    TT_KEY_DOWN = 1,
    TT_KEY_LEFT = 2,
    TT_KEY_RIGHT = 3,
    TT_KEY_HOME = 4,
    TT_KEY_END = 5
} tt_key;

typedef struct tt_hit {
    int sheet; /* -1 if the ray meets nothing */
    bool in_field;
    tt_vec2 at; /* sheet coordinates */
    tt_vec3 position;
} tt_hit;

/* The nearest material. The ray passes through holes. */
TT_API tt_status tt_world_pick(tt_context* tt, tt_world world, tt_ray ray, tt_hit* hit);
/* `id` is any number that tells pointers apart. `gesture` may be null. A finger that lifts should
 * also leave, which ignores the ray. */
TT_API tt_status tt_world_pointer(tt_context* tt, tt_world world, int id, tt_phase phase,
                                  tt_ray ray, tt_gesture* gesture);
/* A wheel's deltaY in pixels: depth for a held sheet, or else the scroll of a strip or a walk.
 * `used` may be null, and says whether anything took it. */
TT_API tt_status tt_world_wheel(tt_context* tt, tt_world world, double delta, bool* used);
/* `used` may be null, as for the wheel. */
TT_API tt_status tt_world_key(tt_context* tt, tt_world world, tt_key key, bool pressed, bool* used);
/* Where a behavior's handle is. TT_UNSUPPORTED if it has none. */
TT_API tt_status tt_sheet_handle(tt_context* tt, tt_world world, int sheet, tt_vec3* position);

/* Sends a sheet to a state, such as "hover" or "custom:open", by that state's transition. */
TT_API tt_status tt_sheet_set_state(tt_context* tt, tt_world world, int sheet, bool in_field,
                                    const char* state);
TT_API tt_status tt_sheet_get_state(tt_context* tt, tt_world world, int sheet, bool in_field,
                                    const char** state);

/* The scene's file, with a script of all that these calls have done since the start or the last
 * reset. It replays to the same result on the same back end and processor, unless the scene was
 * changed meanwhile. It keeps the file's format, and may also be saved as a .tatter file. */
TT_API tt_status tt_world_recording(tt_context* tt, tt_world world, const char** json);

#endif
