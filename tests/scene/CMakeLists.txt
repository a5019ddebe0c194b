tatter_test(scene
  SOURCES paper_reading_test.cpp paper_scene_test.cpp paper_writing_test.cpp reading_test.cpp
          schema_test.cpp simulation_keys_test.cpp cloth_dials_test.cpp limits_test.cpp
  USES tatter_images tatter_scene)
target_compile_definitions(scene_test PRIVATE TATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(scene_test PRIVATE -O0)  # compiles in half the time

tatter_test(drafts SOURCES draft_test.cpp wif_test.cpp USES tatter_images tatter_scene tatter_world)
target_compile_definitions(drafts_test PRIVATE TATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(drafts_test PRIVATE -O0)
