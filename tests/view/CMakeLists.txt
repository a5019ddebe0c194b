if(NOT TATTER_GPU)
  return()
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/host host)

tatter_test(view SOURCES embedding_test.cpp following_test.cpp window_test.cpp
  USES tatter_api wgpu_native)
add_dependencies(view_test host lost_device tatter)
target_compile_definitions(view_test PRIVATE
  TATTER_HOST_EXAMPLE="$<TARGET_FILE:host>" TATTER_PROGRAM="$<TARGET_FILE:tatter>"
  TATTER_LOST_DEVICE="$<TARGET_FILE:lost_device>")
