/* A scene in motion. Sheets are named by their place in the scene. Sheet coordinates are metres
 * from the sheet's centre: x right, y up, and the front toward +z. */
#ifndef TATTER_WORLD_H
#define TATTER_WORLD_H

#include <tatter/document.h>

typedef enum tt_backend {
    TT_BACKEND_CPU = 0,
    TT_BACKEND_SCALAR = 1,
    TT_BACKEND_GPU = 2
} tt_backend;

/* Its fields are keys of a sheet in a .tatter file, and errors name them so. */
typedef struct tt_sheet_def {
    const char* material; /* such as "denim"; default "office-paper" */
    tt_vec2 size;         /* m; default A4 */
    double areal_density; /* kg/m^2, or 0 for the material's own */
    int columns, rows;    /* nodes of paper, or both 0 for about 1,200 cells */
    tt_vec3 position;     /* of its centre */
    tt_vec3 rotation;     /* degrees about the world's x, then y, then z */
    tt_vec3 velocity;
    const tt_rect* pins; /* in sheet coordinates; the nodes inside stay where they start */
    size_t pin_count;
    bool settle;      /* start from the drape at rest */
    const char* more; /* a JSON object of any other keys, or null */
} tt_sheet_def;

TT_API tt_sheet_def tt_sheet_def_default(void);

typedef enum tt_solid { TT_PLANE = 0, TT_SPHERE = 1, TT_CAPSULE = 2, TT_BOX = 3 } tt_solid;

typedef struct tt_collider_def {
    tt_solid type;    /* default TT_PLANE */
    tt_vec3 point;    /* on a plane, or the centre of any other */
    tt_vec3 normal;   /* of a plane, toward the free side; default +y */
    double radius;    /* of a sphere or a capsule; default 0.05 m */
    tt_vec3 from, to; /* the ends of a capsule's axis, from `point` */
    tt_vec3 size;     /* of a box */
    tt_vec3 rotation; /* of a box, as for a sheet */
    double friction;  /* default 0.4 */
    bool visible;     /* to a view; default true */
} tt_collider_def;

TT_API tt_collider_def tt_collider_def_default(void);

typedef struct tt_world_def {
    tt_source source;           /* may be left empty if there are `sheets` */
    const tt_sheet_def* sheets; /* come after those of a .tatter source */
    size_t sheet_count;
    const tt_collider_def* colliders; /* likewise */
    size_t collider_count;
    tt_backend backend;
    int threads;              /* for TT_BACKEND_CPU; 0 is one for each core */
    tt_device device;         /* for TT_BACKEND_GPU */
    const char* cache_folder; /* keeps settled drapes between runs, or null */
    const uint8_t* drapes;    /* from tt_world_drapes, to save settling again, or null */
    size_t drapes_size;
} tt_world_def;

TT_API tt_world_def tt_world_def_default(void);
TT_API tt_status tt_world_create(tt_context* tt, const tt_world_def* def, tt_world* world);
TT_API tt_status tt_world_destroy(tt_context* tt, tt_world world);

/* Advances by whole steps of the scene's `timestep`. */
TT_API tt_status tt_world_step(tt_context* tt, tt_world world, int steps);
/* Advances by live time, dropping any backlog beyond five steps. */
TT_API tt_status tt_world_update(tt_context* tt, tt_world world, double seconds);
/* Returns to the start of the scene as it now stands. Hands let go. */
TT_API tt_status tt_world_reset(tt_context* tt, tt_world world);

typedef struct tt_world_info {
    double time, timestep, seconds; /* `seconds` is the length of the scene's clip */
    int64_t steps;
    int sheets, colliders;
    int field_sheets; /* any backing sheet is the last */
    bool asleep;      /* nothing will move until something is changed or grabbed */
} tt_world_info;

TT_API tt_status tt_world_get_info(tt_context* tt, tt_world world, tt_world_info* info);
/* The report of `tatter run`, as JSON. */
TT_API tt_status tt_world_report(tt_context* tt, tt_world world, const char** json);
/* The settled drapes that the world starts from, valid until the next call that returns text. A
 * drape that does not fit the world it is given to is ignored, and that sheet settles anew. */
TT_API tt_status tt_world_drapes(tt_context* tt, tt_world world, const uint8_t** bytes,
                                 size_t* size);

/* A checkpoint of the whole state, valid until the next call that returns text. */
TT_API tt_status tt_world_save(tt_context* tt, tt_world world, const uint8_t** bytes, size_t* size);
/* Goes to a checkpoint of this world, or of another with the same sheets. The scene's keys stay as
 * they now are. A hand whose tt_grab has since been released lets go. */
TT_API tt_status tt_world_restore(tt_context* tt, tt_world world, const uint8_t* bytes,
                                  size_t size);

/* Live options. Sheets keep their drape, creases and tears through these. */

/* Sets one key of the scene's file, such as "air.wind" to "[2,0,0]". */
TT_API tt_status tt_world_set(tt_context* tt, tt_world world, const char* path, const char* json);
TT_API tt_status tt_world_set_number(tt_context* tt, tt_world world, const char* path,
                                     double value);
/* Carries on in another scene. */
TT_API tt_status tt_world_load(tt_context* tt, tt_world world, const tt_source* source);
/* The scene's file as it now stands. */
TT_API tt_status tt_world_file(tt_context* tt, tt_world world, tt_detail detail, const char** json);

/* These three rebuild the solver, so they are not for every frame. They need a .tatter scene.
 * `sheet` and `collider` may be null. */
TT_API tt_status tt_sheet_create(tt_context* tt, tt_world world, const tt_sheet_def* def,
                                 int* sheet);
TT_API tt_status tt_collider_create(tt_context* tt, tt_world world, const tt_collider_def* def,
                                    tt_collider* collider);
TT_API tt_status tt_collider_destroy(tt_context* tt, tt_collider collider);

/* The collider at this place in the scene. tt_world_load makes such handles stale. */
TT_API tt_status tt_world_collider(tt_context* tt, tt_world world, int index,
                                   tt_collider* collider);
/* Takes its `point` there at an even speed, in this time or in one step, pushing and dragging
 * sheets as it goes. It is for every frame, and overrides the collider's `path` until a reset. */
TT_API tt_status tt_collider_move(tt_context* tt, tt_collider collider, tt_vec3 point,
                                  double seconds);
TT_API tt_status tt_collider_get_point(tt_context* tt, tt_collider collider, tt_vec3* point);

/* Grabs, on simulated sheets and strips. `grab` is null if there is no material at `at`, or the
 * sheet's four hands are in use. */
TT_API tt_status tt_grab_create(tt_context* tt, tt_world world, int sheet, tt_vec2 at,
                                tt_grab* grab);
/* Aims the hand at an offset from where it closed. */
TT_API tt_status tt_grab_move(tt_context* tt, tt_grab grab, tt_vec3 offset);
TT_API tt_status tt_grab_release(tt_context* tt, tt_grab grab);

typedef struct tt_grab_info {
    bool holding; /* false once the material has gone from the hand, or after a reset */
    double force; /* N */
} tt_grab_info;

TT_API tt_status tt_grab_get_info(tt_context* tt, tt_grab grab, tt_grab_info* info);

typedef enum tt_sheet_kind {
    TT_SHEET_CLOTH = 0,
    TT_SHEET_PAPER = 1, /* simulated */
    TT_SHEET_POSED = 2, /* paper that only its deformers move */
    TT_SHEET_STRIP = 3
} tt_sheet_kind;

typedef struct tt_sheet_info {
    tt_sheet_kind kind;
    tt_vec2 size;
    double thickness, mass;
    int nodes, pieces;
    int broken_warps, broken_picks;
    bool asleep;
} tt_sheet_info;

TT_API tt_status tt_sheet_get_info(tt_context* tt, tt_world world, int sheet, tt_sheet_info* info);

/* Pays out a strip, in the file's unit. Only changes count: the first value is the origin. */
TT_API tt_status tt_sheet_scroll(tt_context* tt, tt_world world, int sheet, double scroll);
/* Creases simulated paper along a line, and leaves this many degrees of fold in it. */
TT_API tt_status tt_sheet_score(tt_context* tt, tt_world world, int sheet, tt_vec2 from, tt_vec2 to,
                                double angle);
/* Cuts cloth or simulated paper. Like a score, it lasts until a reset. */
TT_API tt_status tt_sheet_cut(tt_context* tt, tt_world world, int sheet, tt_vec2 from, tt_vec2 to);
/* Where the material point at these sheet coordinates now is. */
TT_API tt_status tt_sheet_probe(tt_context* tt, tt_world world, int sheet, tt_vec2 at,
                                tt_vec3* position);

typedef enum tt_event_kind {
    TT_EVENT_CREASE = 0,    /* paper took a lasting fold, of `value` degrees */
    TT_EVENT_TEAR = 1,      /* a tear or a cut grew by `value` metres */
    TT_EVENT_PIECE_OFF = 2, /* of `value` kg */
    TT_EVENT_SLEEP = 3,
    TT_EVENT_WAKE = 4,
    TT_EVENT_GRAB = 5,
    TT_EVENT_RELEASE = 6,
    TT_EVENT_PROGRESS = 7, /* a pointer moved a behavior, a field or a walk to `value` */
    TT_EVENT_STATE = 8,    /* a sheet set out for the state `name` */
    TT_EVENT_EMIT = 9,     /* it arrived, and `name` is one of the state's actions */
    TT_EVENT_DROP = 10     /* it was placed on the zone `name` */
} tt_event_kind;

typedef struct tt_event {
    tt_event_kind kind;
    int sheet;     /* or -1 */
    bool in_field; /* `sheet` counts the sheets of the field */
    double time;
    tt_vec2 at; /* sheet coordinates */
    double value;
    const char* name;
} tt_event;

/* What has happened since the last call, valid until the next. The last 1,024 are kept. */
TT_API tt_status tt_world_events(tt_context* tt, tt_world world, const tt_event** events,
                                 size_t* count);

#endif
