tatter_library(api
  SOURCES context.cpp
          definitions.cpp
          document.cpp
          export.cpp
          extend.cpp
          layouts.cpp
          mesh.cpp
          pictures.cpp
          pointer.cpp
          sheet.cpp
          world.cpp
  USES tatter_field tatter_maps tatter_gltf tatter_images tatter_paint tatter_play)
set_property(SOURCE context.cpp PROPERTY COMPILE_DEFINITIONS TATTER_VERSION="${PROJECT_VERSION}")
# As for scenes: the JSON library takes long to optimise, and is never hot.
set_property(SOURCE definitions.cpp document.cpp extend.cpp PROPERTY
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

if(TATTER_GPU)
  target_sources(tatter_api PRIVATE view/drags.cpp view/framing.cpp view/record.cpp view/view.cpp)
  target_link_libraries(tatter_api PUBLIC tatter_render)
endif()

if(EMSCRIPTEN)
  return()
endif()

if(TATTER_GPU)
  target_sources(tatter_api PRIVATE view/desktop.cpp)
  target_link_libraries(tatter_api PUBLIC tatter_io)
endif()

add_library(tatter_shared SHARED $<TARGET_OBJECTS:tatter_api>)
add_library(tatter::tatter ALIAS tatter_shared)
target_link_libraries(tatter_shared PRIVATE tatter_api)
target_include_directories(tatter_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_options(tatter_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
set_target_properties(tatter_shared PROPERTIES
  OUTPUT_NAME tatter
  EXPORT_NAME tatter
  LINKER_LANGUAGE CXX
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
