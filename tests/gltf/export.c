/* Exports a scene through the C API, for clips.test.js: export SCENE PLAYED.glb RECORDED.glb */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tatter/tatter.h>

static tt_context* tt;

static void check(bool holds, int line) {
    if (holds) return;
    fprintf(stderr, "export.c:%d: %s\n", line, tt_error(tt));
    exit(1);
}
#define CHECK(condition) check(condition, __LINE__)
#define REFUSED(call, path) CHECK((call) == TT_BAD_INPUT && strcmp(tt_error_path(tt), path) == 0)

static void save(const char* name, const uint8_t* bytes, size_t size) {
    FILE* file = fopen(name, "wb");
    CHECK(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

int main(int count, char** words) {
    tt = tt_context_create();
    CHECK(count == 4);
    tt_world_def scene = tt_world_def_default();
    scene.source.name = words[1];
    tt_world world;
    CHECK(tt_world_create(tt, &scene, &world) == TT_OK);

    const uint8_t* bytes;
    size_t size;
    tt_export_def def = tt_export_def_default();
    def.fps = 0;
    REFUSED(tt_world_export_glb(tt, world, &def, &bytes, &size), "fps");
    def.fps = 10;
    def.aspect = 2;
    CHECK(tt_world_export_glb(tt, world, &def, &bytes, &size) == TT_OK);
    save(words[2], bytes, size);
    tt_world_info info;
    CHECK(tt_world_get_info(tt, world, &info) == TT_OK && info.steps == 0);

    tt_recording recording;
    CHECK(tt_recording_create(tt, world, &recording) == TT_OK);
    REFUSED(tt_recording_finish_glb(tt, recording, 2, &bytes, &size), "recording");
    for (int frame = 0; frame <= 10 * info.seconds; ++frame) {
        CHECK(tt_recording_add_frame(tt, recording, frame / 10.0) == TT_OK);
        REFUSED(tt_recording_add_frame(tt, recording, frame / 10.0), "seconds");
        CHECK(tt_world_step(tt, world, 12) == TT_OK);
    }
    CHECK(tt_recording_finish_glb(tt, recording, 2, &bytes, &size) == TT_OK);
    save(words[3], bytes, size);
    CHECK(tt_recording_destroy(tt, recording) == TT_BAD_HANDLE);
    tt_context_destroy(tt);
    return 0;
}
