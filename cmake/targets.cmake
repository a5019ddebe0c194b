# What every target of the project shares.
add_library(tatter_options INTERFACE)
target_include_directories(tatter_options INTERFACE ${PROJECT_SOURCE_DIR}/src
                                                    ${PROJECT_SOURCE_DIR}/include)
target_compile_options(tatter_options INTERFACE -Wall -Wextra -Wshadow -fno-math-errno)
target_compile_definitions(tatter_options INTERFACE TATTER_GPU=$<BOOL:${TATTER_GPU}>)

# Another project's compiler may warn of things that ours does not.
if(PROJECT_IS_TOP_LEVEL)
  set(tatter_strict -Werror)
endif()

# tatter_library(name SOURCES ... [USES ...]) makes the static library tatter_<name>.
function(tatter_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
  add_library(tatter_${name} STATIC ${arg_SOURCES})
  target_link_libraries(tatter_${name} PUBLIC tatter_options ${arg_USES})
  target_compile_options(tatter_${name} PRIVATE ${tatter_strict})
endfunction()

# tatter_simd_sources(target file macro name) compiles the file into the target once for each
# instruction set, with the macro defined as the name, in which @ stands for the set.
function(tatter_simd_sources target file macro name)
  set(sets baseline)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND sets avx2 avx512)
  endif()
  set(baseline_flags "")
  if(avx2 IN_LIST sets AND hwy_VERSION VERSION_LESS 1.1)
    set(baseline_flags -mssse3) # these have no vectors of plain SSE2
  endif()
  set(avx2_flags -march=x86-64-v3 -maes -mpclmul -mtune=generic)
  set(avx512_flags -march=x86-64-v4 -maes -mpclmul -mtune=generic)
  foreach(set IN LISTS sets)
    string(REPLACE @ ${set} symbol ${name})
    add_library(tatter_${symbol} OBJECT ${file})
    target_link_libraries(tatter_${symbol} PRIVATE tatter_options hwy::hwy)
    target_compile_definitions(tatter_${symbol} PRIVATE ${macro}=${symbol} HWY_COMPILE_ONLY_STATIC)
    target_compile_options(tatter_${symbol} PRIVATE ${tatter_strict} -ffp-contract=fast ${${set}_flags})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:tatter_${symbol}>)
  endforeach()
endfunction()

# tatter_test(name SOURCES ... [USES ...] [PROPERTIES ...]) makes the GoogleTest program <name>_test.
function(tatter_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;PROPERTIES" ${ARGN})
  add_executable(${name}_test ${arg_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE tatter_options ${arg_USES} GTest::gtest_main)
  # Tests name only the fields of a scene that they care about.
  target_compile_options(${name}_test PRIVATE -Wno-missing-field-initializers)
  # Their time goes in the libraries, and optimising their own code would double the build's.
  target_compile_options(${name}_test PRIVATE $<$<CONFIG:Release>:-Og>)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ${arg_PROPERTIES})
endfunction()

# tatter_embed(target symbol file) defines `extern const std::string_view tatter::embedded::<symbol>`
# with the file's text, so that the program needs no files beside it.
function(tatter_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} -Dinput=${file} -Doutput=${output}
            -Dfor_web=${EMSCRIPTEN}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# tatter_link_found(target name...) links libraries that ship no CMake package.
function(tatter_link_found target)
  foreach(name IN LISTS ARGN)
    find_library(TATTER_LIBRARY_${name} ${name} REQUIRED)
    cmake_path(GET TATTER_LIBRARY_${name} PARENT_PATH folder)
    cmake_path(REPLACE_FILENAME folder include)
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
    target_link_libraries(${target} PRIVATE ${TATTER_LIBRARY_${name}})
  endforeach()
endfunction()
