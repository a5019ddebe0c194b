find_package(CLI11 2.4 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(lab)
add_subdirectory(window)

add_executable(tatter
  clip_cache.cpp command_line.cpp lab_command.cpp
  edit.cpp framing.cpp graphics.cpp host.cpp last_words.cpp main.cpp outputs.cpp progress.cpp run.cpp
  run_plan.cpp scene_options.cpp timeline.cpp)
target_link_libraries(tatter PRIVATE
  tatter_gltf tatter_images tatter_io tatter_lab tatter_paint tatter_play
  $<$<BOOL:${TATTER_GPU}>:tatter_render>
  tatter_window CLI11::CLI11 Threads::Threads)
target_include_directories(tatter PRIVATE .)
target_compile_definitions(tatter PRIVATE TATTER_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and the option and JSON libraries take long to optimise.
target_compile_options(tatter PRIVATE -Werror $<$<CONFIG:Release>:-O1>)

add_subdirectory(bench)
