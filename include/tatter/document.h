/* Scene files as text, without a world. */
#ifndef TATTER_DOCUMENT_H
#define TATTER_DOCUMENT_H

#include <tatter/context.h>

/* A scene: a preset or a file, or else text. */
typedef struct tt_source {
    const char* name;   /* of a preset or a file; with `text`, its extension tells the format */
    const char* text;   /* or null */
    size_t text_size;   /* bytes; 0 if `text` ends with a zero */
    const char* folder; /* where paths in `text` start from, or null */
    const char* preset; /* that the scene is merged over, or null */
    const char* const* settings; /* each PATH=JSON, such as "air.wind=[2,0,0]" */
    size_t setting_count;
} tt_source;

TT_API tt_source tt_source_default(void);

typedef enum tt_detail { TT_WITH_DEFAULTS = 0, TT_WITHOUT_DEFAULTS = 1 } tt_detail;

/* Validates a scene, and gives it back as JSON. */
TT_API tt_status tt_check(tt_context* tt, const tt_source* source, tt_detail detail,
                          const char** json);
/* One line of prose about a scene. */
TT_API tt_status tt_describe(tt_context* tt, const tt_source* source, const char** line);
/* The JSON Schema of "tatter", "paper", "field" or "stage". */
TT_API tt_status tt_schema(tt_context* tt, const char* format, const char** json);
/* A JSON list of {name, format, caption}, with those that the host has registered. */
TT_API tt_status tt_presets(tt_context* tt, const char** json);
/* The greatest `sheet.height` that the strip of a .paper scene allows, in the file's unit. */
TT_API tt_status tt_max_strip_length(tt_context* tt, const tt_source* source, double* length);

#endif
