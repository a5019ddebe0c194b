/* Sheets as plain arrays and pictures, for a host that draws them itself. None of it needs a GPU. */
#ifndef TATTER_MESH_H
#define TATTER_MESH_H

#include <tatter/context.h>

/* What is left of a sheet, as it is shown. Some vertices may be in no triangle or line. */
typedef struct tt_mesh {
    const float* positions; /* x, y, z in metres, in the world */
    const float* normals;   /* x, y, z, of the front */
    const float* uvs;       /* 0, 0 is the bottom left seen from the front, and 1, 1 the top right */
    size_t vertex_count;
    const uint32_t* indices; /* three for each triangle, anticlockwise from the front */
    size_t index_count;
    const uint32_t* lines; /* two for each bundle of yarns that still crosses a hole in cloth */
    size_t line_index_count;
    uint64_t topology; /* changes whenever anything but positions and normals does; never 0 */
} tt_mesh;

/* The arrays are valid until this sheet's mesh is next asked for, or the world is destroyed. */
TT_API tt_status tt_sheet_mesh(tt_context* tt, tt_world world, int sheet, bool in_field,
                               tt_mesh* mesh);

typedef enum tt_face { TT_FRONT = 0, TT_BACK = 1 } tt_face;

/* Four bytes a pixel, in rows from the top. It covers the whole sheet, upright as seen from its own
 * side, so the back's is mirrored in u. */
typedef struct tt_picture {
    const uint8_t* pixels;
    int width, height;
    uint64_t revision; /* changes whenever the picture does; never 0 */
} tt_picture;

/* The colour of a face in sRGB, and in alpha whether there is material. It is painted when first
 * asked for, and valid until this face's is next asked for, or the world is destroyed. */
TT_API tt_status tt_sheet_picture(tt_context* tt, tt_world world, int sheet, bool in_field,
                                  tt_face face, tt_picture* picture);

/* Prints the host's sRGB pixels, with straight alpha, over the whole of a face in place of its
 * content. They are copied, and it is cheap enough for video. Null goes back to the content. */
TT_API tt_status tt_sheet_set_picture(tt_context* tt, tt_world world, int sheet, tt_face face,
                                      const uint8_t* pixels, int width, int height);

/* Paints the content again when it is next needed, as when a picture or a font has arrived. */
TT_API tt_status tt_world_repaint(tt_context* tt, tt_world world);

#endif
