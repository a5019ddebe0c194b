find_package(nlohmann_json 3.11 REQUIRED)

tatter_test(shape
  SOURCES behaviors_test.cpp grid_test.cpp maps_test.cpp memory_test.cpp posed_test.cpp
          vectors_test.cpp
  USES tatter_world nlohmann_json::nlohmann_json)
target_compile_definitions(shape_test PRIVATE
  TATTER_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/deformer-vectors.json")
target_compile_options(shape_test PRIVATE -O0)
