if(TATTER_GPU)
  find_package(SDL3 3.2 REQUIRED CONFIG)
  tatter_library(window
    SOURCES orbit.cpp pointing.cpp scene_source.cpp sdl_window.cpp session.cpp view.cpp
    USES tatter_api)
  target_link_libraries(tatter_window PRIVATE SDL3::SDL3)
else()
  tatter_library(window SOURCES absent.cpp)
endif()
target_include_directories(tatter_window PRIVATE ${PROJECT_SOURCE_DIR}/apps)
# Nothing here is hot, and the JSON library takes long to optimise.
target_compile_options(tatter_window PRIVATE $<$<CONFIG:Release>:-O1>)
