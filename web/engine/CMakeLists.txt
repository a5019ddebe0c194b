# The C API as one WebAssembly module, in web/generated.
set(generated ${PROJECT_SOURCE_DIR}/web/generated)

tatter_library(page SOURCES decimals.cpp page.cpp USES tatter_scene)

# Kernels are -O2, other loops over nodes or pixels -Os, and the rest -Oz, with the solver's set-up.
set(hot tatter_solve tatter_baseline_kernels tatter_sweep_baseline tatter_strip)
set(warm tatter_maps tatter_paint tatter_render_bake tatter_render_cloth tatter_render_paper
         tatter_sheet tatter_tear)

# Cleaning up after an exception is a sixth of the code. Errors are routine where files are read
# and calls are checked. Elsewhere they are rare, and leak what the frames that they pass had built.
function(drop_unwinding target folder source)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} is_generated)
  if(is_generated OR NOT EXISTS ${source})
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} catches REGEX "catch \\(")
  if(catches OR (target MATCHES "_(api|play|scene)$" AND NOT source MATCHES "(_keys|/schema).cpp$"))
    return()
  endif()
  # These change only the code that is generated, so the precompiled header still holds.
  set_property(SOURCE ${source} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
               -fignore-exceptions -fno-threadsafe-statics -Xclang -fno-validate-pch)
endfunction()

# A precompiled header serves either for size or for speed.
foreach(level Os O2)
  file(CONFIGURE OUTPUT prelude_${level}.cpp CONTENT "")
  add_library(prelude_${level} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/prelude_${level}.cpp)
  target_link_libraries(prelude_${level} PRIVATE tatter_options)
  target_compile_options(prelude_${level} PRIVATE -${level} "SHELL:-Xclang -fno-pch-timestamp")
  target_precompile_headers(prelude_${level} PRIVATE prelude.hpp)
  set_target_properties(prelude_${level} PROPERTIES CXX_COMPILER_LAUNCHER "")
endforeach()
target_precompile_headers(prelude_Os PRIVATE scene_prelude.hpp)

function(tune_for_the_web folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "STATIC|OBJECT" OR target MATCHES "^prelude")
      continue()
    endif()
    get_target_property(sources ${target} SOURCES)
    if(target IN_LIST hot)
      target_compile_options(${target} PRIVATE -O2)
      target_precompile_headers(${target} REUSE_FROM prelude_O2)
      set(cold ${sources})
      list(FILTER cold INCLUDE REGEX "^(allocate|arrange|cutting|keeping|program|solver)[.]cpp$")
      list(TRANSFORM cold PREPEND ${folder}/)
      set_property(SOURCE ${cold} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
                   -Oz -Xclang -fno-validate-pch)
    else()
      target_compile_options(${target} PRIVATE $<IF:$<IN_LIST:${target},${warm}>,-Os,-Oz>)
      target_precompile_headers(${target} REUSE_FROM prelude_Os)
      foreach(source IN LISTS sources)
        drop_unwinding(${target} ${folder} ${source})
      endforeach()
    endif()
    # Embedded texts are too small to be worth a compiler each.
    list(FILTER sources INCLUDE REGEX "/embedded_")
    if(sources)
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
      set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP texts)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    tune_for_the_web(${inner})
  endforeach()
endfunction()
tune_for_the_web(${PROJECT_SOURCE_DIR})

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_executable(tatter_web ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
target_link_libraries(tatter_web PRIVATE $<TARGET_OBJECTS:tatter_page> tatter_page tatter_api)
set(exports ${generated}/exports.txt)
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page.js)
target_link_options(tatter_web PRIVATE
  ${TATTER_WASM_FEATURES} -Oz --no-entry --js-library=${page}
  -sEXPORTED_FUNCTIONS=@${exports} -sEXPORTED_RUNTIME_METHODS=lend -sWASM_BIGINT
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
  -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sUSE_WEBGPU
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sMALLOC=emmalloc
  # Instances of one template compress better side by side. The map keeps their names until then.
  --emit-symbol-map -sBINARYEN_EXTRA_PASSES=-Oz,reorder-functions-by-name)
set_target_properties(tatter_web PROPERTIES
  OUTPUT_NAME tatter
  RUNTIME_OUTPUT_DIRECTORY ${generated}
  LINK_DEPENDS "${exports};${page}")
