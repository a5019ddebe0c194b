/* Clips as binary glTF 2.0 (.glb) in memory. docs/gltf.md says what they hold, and their limit.
 * Like text, the bytes are valid until the next call that returns text or bytes on this context. */
#ifndef TATTER_EXPORT_H
#define TATTER_EXPORT_H

#include <tatter/world.h>

typedef struct tt_export_def {
    double seconds; /* below 0, which is the default, for the scene's own */
    double fps;     /* from 0.001 to 1000; default 30 */
    double aspect;  /* the width of the camera's picture over its height; default 16 / 9 */
} tt_export_def;

TT_API tt_export_def tt_export_def_default(void);

/* Plays the world's scene, as it is now set, from its start. That happens in a copy: the world does
 * not move, and nothing that the host has grabbed or cut is in the clip. */
TT_API tt_status tt_world_export_glb(tt_context* tt, tt_world world, const tt_export_def* def,
                                     const uint8_t** bytes, size_t* size);

/* A recording takes the frames that the host chooses, with whatever it does between them. It goes
 * when its world does. */
typedef struct tt_recording {
    uint64_t bits;
} tt_recording;

TT_API tt_status tt_recording_create(tt_context* tt, tt_world world, tt_recording* recording);
/* Adds the world as it is now. Times must rise, and the first becomes 0. */
TT_API tt_status tt_recording_add_frame(tt_context* tt, tt_recording recording, double seconds);
/* Makes the file, and destroys the recording. */
TT_API tt_status tt_recording_finish_glb(tt_context* tt, tt_recording recording, double aspect,
                                         const uint8_t** bytes, size_t* size);
TT_API tt_status tt_recording_destroy(tt_context* tt, tt_recording recording);

#endif
