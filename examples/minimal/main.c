/* Pins up a sheet of paper, snips its lower edge, and pulls until it is in two. */
#include <stdio.h>
#include <tatter/tatter.h>

int main(void) {
    tt_context* tt = tt_context_create();
    const tt_rect left_edge = {-0.105, -0.05, -0.095, 0.05};
    tt_sheet_def sheet = tt_sheet_def_default();
    sheet.size = (tt_vec2){0.21, 0.1};
    sheet.pins = &left_edge;
    sheet.pin_count = 1;
    tt_world_def def = tt_world_def_default();
    def.sheets = &sheet;
    def.sheet_count = 1;

    tt_world world;
    tt_grab hand;
    tt_sheet_info info = {0};
    tt_mesh mesh; /* positions, normals, uvs and indices for your renderer */
    bool failed = tt_world_create(tt, &def, &world) ||
                  tt_sheet_cut(tt, world, 0, (tt_vec2){0, -0.05}, (tt_vec2){0, -0.02}) ||
                  tt_grab_create(tt, world, 0, (tt_vec2){0.09, -0.04}, &hand);
    for (int frame = 1; frame <= 120 && !failed && info.pieces < 2; ++frame) {
        failed = tt_grab_move(tt, hand, (tt_vec3){0.002 * frame, 0.002 * frame, 0}) ||
                 tt_world_update(tt, world, 1.0 / 60) || tt_sheet_get_info(tt, world, 0, &info) ||
                 tt_sheet_mesh(tt, world, 0, false, &mesh);
    }
    if (failed) fprintf(stderr, "%s\n", tt_error(tt));
    if (!failed) printf("%d pieces, %zu triangles\n", info.pieces, mesh.index_count / 3);
    tt_context_destroy(tt);
    return failed;
}
