cmake_minimum_required(VERSION 3.25)
project(tatter VERSION 0.1.0 LANGUAGES CXX)

option(TATTER_GPU "Build the WebGPU solver and the renderer" ON)
option(TATTER_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/targets.cmake)

foreach(folder math scene sheet gpu solve world render io)
  add_subdirectory(src/${folder})
endforeach()
add_subdirectory(apps)

if(TATTER_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
  foreach(folder laws scene world gpu render io cli)
    add_subdirectory(tests/${folder})
  endforeach()
endif()
