cmake_minimum_required(VERSION 3.25)
project(tatter_minimal LANGUAGES C)

if(NOT TARGET tatter::tatter)
  find_package(tatter REQUIRED)
endif()

add_executable(minimal main.c)
target_link_libraries(minimal PRIVATE tatter::tatter)
set_target_properties(minimal PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
