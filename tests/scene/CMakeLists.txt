tatter_test(scene SOURCES reading_test.cpp schema_test.cpp USES tatter_scene)
target_compile_definitions(scene_test PRIVATE TATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(scene_test PRIVATE -O0)  # compiles in half the time
