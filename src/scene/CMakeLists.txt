find_package(nlohmann_json 3.11 REQUIRED)

tatter_library(scene
  SOURCES consistency.cpp describe.cpp encoding.cpp groups.cpp json_text.cpp load.cpp parse.cpp
          schema.cpp values.cpp wording.cpp woven_keys.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/presets.cpp
  USES nlohmann_json::nlohmann_json)
# Reading a scene takes no time to speak of, and optimising the JSON library does.
target_compile_options(tatter_scene PRIVATE $<$<CONFIG:Release>:-O1>)

foreach(name denim denim-maul)
  string(MAKE_C_IDENTIFIER preset_${name} symbol)
  tatter_embed(tatter_scene ${symbol} ${PROJECT_SOURCE_DIR}/presets/${name}.tatter)
  string(APPEND declarations "extern const std::string_view ${symbol};\n")
  string(APPEND entries "{\"${name}\", embedded::${symbol}}, ")
endforeach()
configure_file(presets.cpp.in presets.cpp @ONLY)

tatter_library(color SOURCES color.cpp)
