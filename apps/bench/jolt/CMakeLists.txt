# Jolt serves `tatter bench` alone. The module is built if Jolt is found, and is never installed.
find_package(Jolt CONFIG QUIET)
if(NOT TARGET Jolt::Jolt)
  return()
endif()

# Jolt's target chooses its defines by our configuration, but they must be those of its own.
get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(configurations STREQUAL "DISTRIBUTION")
  get_target_property(defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER defines EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${defines};NDEBUG")
endif()

add_library(tatter_jolt SHARED jolt_cloth.cpp)
target_include_directories(tatter_jolt PUBLIC ../..)
target_link_libraries(tatter_jolt PRIVATE tatter_options Jolt::Jolt)
# Jolt has no RTTI for our classes to derive from, and all the work is inside it.
target_compile_options(tatter_jolt PRIVATE -fno-rtti -Og)
set_target_properties(tatter_jolt PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(tatter tatter_jolt)

add_executable(jolt_search EXCLUDE_FROM_ALL search.cpp)
target_link_libraries(jolt_search PRIVATE tatter_options tatter_jolt)
