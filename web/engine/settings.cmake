# What the whole project is built with under Emscripten.
set(TATTER_TESTS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_CXX_FLAGS_MINSIZEREL -DNDEBUG)
set(TATTER_WASM_FEATURES -msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions)
add_compile_options(${TATTER_WASM_FEATURES})

# Threads are stubs in Emscripten's C library. Saying so spares a test that would build it twice.
set(CMAKE_HAVE_LIBC_PTHREAD TRUE)

# Only the headers of these two are used, and those of the native environment serve.
find_path(TATTER_HEADERS hwy/highway.h PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES include
          NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH REQUIRED)
foreach(package hwy nlohmann_json)
  add_library(${package}::${package} INTERFACE IMPORTED GLOBAL)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config-version.cmake
       "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endforeach()
include_directories(SYSTEM ${TATTER_HEADERS})
