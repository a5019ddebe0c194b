cmake_minimum_required(VERSION 3.25)
project(tatter_host LANGUAGES C)

if(NOT TARGET tatter::tatter)
  find_package(tatter REQUIRED)
endif()

# It must be the very library that Tatter uses. That has no SONAME, so it is linked by name.
find_path(WGPU_INCLUDE_DIR wgpu.h REQUIRED)
find_library(WGPU_LIBRARY wgpu_native REQUIRED)
add_library(host_wgpu SHARED IMPORTED)
set_target_properties(host_wgpu PROPERTIES
  IMPORTED_LOCATION ${WGPU_LIBRARY}
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES ${WGPU_INCLUDE_DIR})

add_executable(host host.c)
target_link_libraries(host PRIVATE tatter::tatter host_wgpu)
