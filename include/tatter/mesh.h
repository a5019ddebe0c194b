/* Sheets as plain arrays and pictures, for a host that draws them itself. None of it needs a GPU.
 */
#ifndef TATTER_MESH_H
#define TATTER_MESH_H

#include <tatter/context.h>

/* What is left of a sheet, as it is shown. Some vertices may be in no triangle or line. */
typedef struct tt_mesh {
    const float* positions; /* x, y, z in metres, in the world */
    const float* normals;   /* x, y, z, of the front */
    const float* uvs; /* 0, 0 is the bottom left seen from the front, and 1, 1 the top right */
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

/* Four bytes a pixel, in rows from the top. A face's is upright as seen from its own side, so the
 * front's is read at (u, 1 - v) and the back's at (1 - u, 1 - v). */
typedef struct tt_picture {
    const uint8_t* pixels;
    int width, height;
    uint64_t revision; /* changes whenever the picture does; never 0 */
} tt_picture;

/* What is printed on a face, in sRGB over the colour of the paper, or over white for cloth. Alpha
 * is how far the print covers that. It is painted when first asked for and then costs nothing, and
 * is valid until the next call on this world. A bare face is one pixel. */
TT_API tt_status tt_sheet_picture(tt_context* tt, tt_world world, int sheet, bool in_field,
                                  tt_face face, tt_picture* picture);

typedef struct tt_face_maps {
    tt_picture color;  /* sRGB, and in alpha what is left of the sheet */
    tt_picture normal; /* linear, as in glTF; it repeats */
    /* It is read at offset + scale * (where the colour is read). */
    tt_vec2 normal_offset, normal_scale;
    double roughness;
} tt_face_maps;

typedef enum tt_cover {
    TT_COVER_WHOLE = 0, /* alpha is 1 everywhere */
    TT_COVER_CUT = 1,   /* there is material where alpha is above a half */
    TT_COVER_SHEER = 2  /* alpha is opacity */
} tt_cover;

typedef struct tt_maps {
    tt_face_maps front, back;
    tt_cover cover;
} tt_maps;

/* The sheet's whole look as it is now: weave or grain, wear, print and torn edges. It may take
 * seconds, less with fewer `texels`; 0 asks for enough to show yarns and fibres. The maps are valid
 * until the next call of this on the world. */
TT_API tt_status tt_sheet_bake(tt_context* tt, tt_world world, int sheet, bool in_field, int texels,
                               tt_maps* maps);

/* Prints the host's sRGB pixels, with straight alpha, over the whole of a face in place of its
 * content. They are copied, and it is cheap enough for video. Null goes back to the content. */
TT_API tt_status tt_sheet_set_picture(tt_context* tt, tt_world world, int sheet, tt_face face,
                                      const uint8_t* pixels, int width, int height);

/* Paints the content again when it is next needed, as when a picture or a font has arrived. */
TT_API tt_status tt_world_repaint(tt_context* tt, tt_world world);

#endif
