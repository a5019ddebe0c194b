if(NOT TATTER_GPU)
  return()
endif()

tatter_library(gpu SOURCES commands.cpp create.cpp device.cpp host.cpp reuse.cpp)
if(EMSCRIPTEN)
  target_sources(tatter_gpu PRIVATE browser/browser.cpp)
  target_include_directories(tatter_gpu PRIVATE browser)
  return()
endif()

find_path(WGPU_INCLUDE_DIR wgpu.h REQUIRED)
find_library(WGPU_LIBRARY wgpu_native REQUIRED)
cmake_path(GET WGPU_LIBRARY PARENT_PATH library_folder)
cmake_path(GET library_folder PARENT_PATH prefix)

# The library has no SONAME, so a link by path would bake that path into every program.
add_library(wgpu_native SHARED IMPORTED GLOBAL)
set_target_properties(wgpu_native PROPERTIES
  IMPORTED_LOCATION ${WGPU_LIBRARY}
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES ${WGPU_INCLUDE_DIR})

target_sources(tatter_gpu PRIVATE adapters.cpp desktop.cpp screen.cpp stopwatch.cpp)
target_link_libraries(tatter_gpu PRIVATE wgpu_native)
target_compile_definitions(tatter_gpu PRIVATE
  TATTER_SOFTWARE_DRIVER="${prefix}/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json")
