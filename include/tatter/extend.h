/* Presets, deformers, behaviors and layouts of the host's own. Scenes read in this context from
 * then on may name them. A name that is built in, or already registered, is refused.
 *
 * Callbacks run on the CPU, on the thread that called into the library. They must give the same
 * answer to the same question, and may call only the tt_stack functions. Lengths are in the sheet's
 * `unit`. */
#ifndef TATTER_EXTEND_H
#define TATTER_EXTEND_H

#include <tatter/document.h>

/* `caption` may be null. */
TT_API tt_status tt_register_preset(tt_context* tt, const char* name, const char* caption,
                                    const tt_source* source);

/* A number that scene files may set. A type has up to 16. */
typedef struct tt_option {
    const char* name;
    double initial, low, high;
    const char* help; /* or null */
} tt_option;

typedef struct tt_shaping {
    const double* options; /* in the order in which they were registered */
    tt_vec2 size;          /* of the flat sheet */
    double time;           /* s */
} tt_shaping;

/* Moves a point. `uv` is its place on the flat sheet, as in tt_mesh; normals are found by asking
 * about points beside it, which may lie a little off the sheet. */
typedef void (*tt_deform)(void* user, const tt_shaping* shaping, const tt_vec2* uv,
                          tt_vec3* position);

typedef struct tt_deformer_def {
    const char* name;
    const char* help; /* or null */
    const tt_option* options;
    size_t option_count;
    int segments;  /* that a grid needs along each side; default 48 */
    bool animated; /* it depends on the time */
    tt_deform deform;
    void* user; /* must outlive the context */
} tt_deformer_def;

TT_API tt_deformer_def tt_deformer_def_default(void);
TT_API tt_status tt_register_deformer(tt_context* tt, const tt_deformer_def* def);

/* The deformers that a behavior stands for at one moment. A mistake in them fails the call that
 * needed them. */
typedef struct tt_stack tt_stack;

/* Adds a deformer, built in or registered. The next two set its options. */
TT_API void tt_stack_add(tt_stack* stack, const char* deformer);
TT_API void tt_stack_set_number(tt_stack* stack, const char* option, double value);
TT_API void tt_stack_set_word(tt_stack* stack, const char* option, const char* word);
/* Then turns the whole sheet, by degrees about its own x, y and z, and shifts it. */
TT_API void tt_stack_move(tt_stack* stack, tt_vec3 rotation, tt_vec3 shift);

typedef void (*tt_expand)(void* user, const tt_shaping* shaping, tt_stack* stack);

typedef struct tt_behavior_def {
    const char* name;
    const char* help;         /* or null */
    const tt_option* options; /* the first runs from 0 to 1, and playback moves it */
    size_t option_count;
    double duration; /* s from 0 to 1; default 2 */
    bool animated;   /* it depends on the time as well */
    tt_expand expand;
    void* user; /* must outlive the context */
} tt_behavior_def;

TT_API tt_behavior_def tt_behavior_def_default(void);
TT_API tt_status tt_register_behavior(tt_context* tt, const tt_behavior_def* def);

typedef struct tt_arranging {
    const double* options;
    int sheet, count;
    double phase; /* turns; the camera is fitted to those from 0 to 1 */
    tt_vec2 size; /* of this sheet */
} tt_arranging;

/* It starts at the origin, facing +z, with a scale and a bias of 1. */
typedef struct tt_place {
    tt_vec3 position; /* of the sheet's centre */
    tt_vec3 rotation; /* degrees about its own x, y and z */
    double scale;     /* 0 hides it */
    double bias;      /* from 0 to 1: how much of its deformers it takes */
} tt_place;

/* Places one sheet of a field. Lengths are in units of 0.21 m. */
typedef void (*tt_arrange)(void* user, const tt_arranging* arranging, tt_place* place);

typedef struct tt_layout_def {
    const char* name;
    const char* help; /* or null */
    const tt_option* options;
    size_t option_count;
    tt_arrange arrange;
    void* user; /* must outlive the context */
} tt_layout_def;

TT_API tt_status tt_register_layout(tt_context* tt, const tt_layout_def* def);

#endif
