# The readers are compiled again with the sanitizers, and come before the libraries, which supply
# the rest as it is already built. Only `./dev fuzz` builds this.
set(TATTER_FUZZ_ALSO "" CACHE STRING "More sources to sanitize for the fuzzer, such as src/strip/*.cpp")

file(GLOB readers ${PROJECT_SOURCE_DIR}/src/scene/*.cpp ${PROJECT_SOURCE_DIR}/src/scene/draft/*.cpp)
# These only declare keys, and take the longest to compile.
list(FILTER readers EXCLUDE REGEX
  "/(schema|describe|(behavior|collider|content|field|layout|paper|shape|stage|woven)_keys)\\.cpp$")
foreach(pattern apps/clip_cache.cpp src/play/checkpoint.cpp src/play/show.cpp src/play/changes.cpp
                src/world/drape_cache.cpp src/solve/keeping.cpp ${TATTER_FUZZ_ALSO})
  file(GLOB more ${PROJECT_SOURCE_DIR}/${pattern})
  list(APPEND readers ${more})
endforeach()
list(REMOVE_DUPLICATES readers)

find_package(ICU REQUIRED COMPONENTS uc)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_library(sanitized_readers OBJECT EXCLUDE_FROM_ALL ${readers})
target_link_libraries(sanitized_readers PRIVATE tatter_play ICU::uc)
# The checks that are left out cost the most, and a null pointer is caught all the same.
target_compile_options(sanitized_readers PRIVATE -O0 -g1 ${sanitizers}
  -fno-sanitize=null,alignment,vptr,pointer-overflow -fno-sanitize-address-use-after-scope)
target_compile_definitions(sanitized_readers PRIVATE _GLIBCXX_ASSERTIONS)
set_target_properties(sanitized_readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(readers_fuzz EXCLUDE_FROM_ALL $<TARGET_OBJECTS:sanitized_readers>
  damage.cpp main.cpp scene_cases.cpp state_cases.cpp)
target_include_directories(readers_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(readers_fuzz PRIVATE
  TATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TATTER_FUZZ_DIR="${PROJECT_BINARY_DIR}/fuzz")
target_compile_options(readers_fuzz PRIVATE -O0 -Wno-missing-field-initializers)
target_link_libraries(readers_fuzz PRIVATE tatter_io tatter_play)
# In a batch, a library's copy of a reader may come along with its neighbours.
target_link_options(readers_fuzz PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
