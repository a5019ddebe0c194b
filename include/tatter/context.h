/* The context that owns everything else, and how calls fail.
 *
 * Units are SI, and text is UTF-8. The library has no global state, prints nothing, and lets no
 * exception out. A call that fails changes nothing, and leaves a handle that it was to make null.
 * Use a context from one thread at a time; different contexts share nothing. */
#ifndef TATTER_CONTEXT_H
#define TATTER_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TT_API extern "C" __attribute__((visibility("default")))
#else
#define TT_API __attribute__((visibility("default")))
#endif

typedef struct tt_context tt_context;

typedef enum tt_status {
    TT_OK = 0,
    TT_BAD_INPUT = 1,   /* an argument, a key or a file */
    TT_BAD_HANDLE = 2,  /* null, destroyed, or from another context; or a null context */
    TT_UNSUPPORTED = 3, /* by this build, this device or this kind of sheet */
    TT_DEVICE_LOST = 4,
    TT_FAILED = 5 /* anything else, such as no memory */
} tt_status;

/* Handles are opaque, and zero is null. None is ever used twice. Destroying a world also destroys
 * its grabs, colliders and views. */
typedef struct tt_world {
    uint64_t bits;
} tt_world;
typedef struct tt_grab {
    uint64_t bits;
} tt_grab;
typedef struct tt_collider {
    uint64_t bits;
} tt_collider;
typedef struct tt_device {
    uint64_t bits;
} tt_device;
typedef struct tt_view {
    uint64_t bits;
} tt_view;

typedef struct tt_vec2 {
    double x, y;
} tt_vec2;
typedef struct tt_vec3 {
    double x, y, z;
} tt_vec3;
typedef struct tt_rect {
    double x0, y0, x1, y1;
} tt_rect;
typedef struct tt_ray {
    tt_vec3 origin, direction;
} tt_ray;

/* Null if there is no memory. */
TT_API tt_context* tt_context_create(void);
/* Destroys all that was made in it. Null is allowed. */
TT_API void tt_context_destroy(tt_context* tt);

/* Why the last failed call failed, naming the field; empty before any has. */
TT_API const char* tt_error(const tt_context* tt);
/* The dotted path of the key or field at fault, or empty. */
TT_API const char* tt_error_path(const tt_context* tt);

/* Warnings since the last call, a line each. Like all text that a call returns, it is valid until
 * the next call that returns text on this context. */
TT_API const char* tt_take_warnings(tt_context* tt);

TT_API const char* tt_version(void);

#endif
