# The C API as one WebAssembly module, in web/generated.
set(generated ${PROJECT_SOURCE_DIR}/web/generated)

tatter_library(page SOURCES decimals.cpp page.cpp USES tatter_scene)

# Most code is -Os. Kernels are -O2, and what runs once for a scene is -Oz.
set(hot tatter_solve tatter_baseline_kernels tatter_sweep_baseline tatter_strip)
set(cold tatter_api tatter_color tatter_gltf tatter_gpu tatter_page tatter_scene tatter_trace)

# A precompiled header serves either for size or for speed.
foreach(level Os O2)
  file(CONFIGURE OUTPUT prelude_${level}.cpp CONTENT "")
  add_library(prelude_${level} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/prelude_${level}.cpp)
  target_link_libraries(prelude_${level} PRIVATE tatter_options)
  target_compile_options(prelude_${level} PRIVATE -${level} "SHELL:-Xclang -fno-pch-timestamp")
  target_precompile_headers(prelude_${level} PRIVATE prelude.hpp)
  # ccache does not notice when the list of headers changes.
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
    if(target IN_LIST hot)
      target_compile_options(${target} PRIVATE -O2)
      target_precompile_headers(${target} REUSE_FROM prelude_O2)
    else()
      target_compile_options(${target} PRIVATE $<IF:$<IN_LIST:${target},${cold}>,-Oz,-Os>)
      target_precompile_headers(${target} REUSE_FROM prelude_Os)
    endif()
    # Embedded texts are too small to be worth a compiler each.
    get_target_property(sources ${target} SOURCES)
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
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
set_target_properties(tatter_web PROPERTIES
  OUTPUT_NAME tatter
  RUNTIME_OUTPUT_DIRECTORY ${generated}
  LINK_DEPENDS "${exports};${page}")
