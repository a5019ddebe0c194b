tatter_test(field SOURCES field_test.cpp files_test.cpp
  USES tatter_images tatter_io tatter_paint tatter_play)
target_compile_definitions(field_test PRIVATE TATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(TATTER_GPU)
  target_sources(field_test PRIVATE drawing_test.cpp)
  target_link_libraries(field_test PRIVATE tatter_render)
endif()
