add_subdirectory(images)

tatter_library(paint
  SOURCES artwork.cpp bill.cpp canvas.cpp card.cpp code128.cpp receipt.cpp
          resample.cpp field_artwork.cpp text_block.cpp wash.cpp wrap.cpp
          builtin/builtin.cpp builtin/landscape.cpp builtin/print.cpp builtin/stamp.cpp
  USES tatter_color tatter_images tatter_scene)

# Its loop over pixels vectorises only if comparisons may be made unconditionally.
set_property(SOURCE wash.cpp PROPERTY COMPILE_OPTIONS -fno-trapping-math $<$<CONFIG:Release>:-O3>)

if(EMSCRIPTEN)
  return()
endif()

find_package(Fontconfig REQUIRED)
find_package(Freetype REQUIRED)
find_package(harfbuzz REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_path(TATTER_FONT_FOLDER NAMES NotoSerif-VF.ttf NotoSerif-Regular.ttf
  PATHS ${CMAKE_PREFIX_PATH} /usr/share PATH_SUFFIXES fonts fonts/truetype/noto REQUIRED
  DOC "Holds the three Noto fonts to embed, and at run time the fonts for other scripts")

target_sources(tatter_paint PRIVATE caption.cpp library_toolkit.cpp
  type/embedded_fonts.cpp type/face.cpp type/family_list.cpp type/font_finder.cpp
  type/installed_fonts.cpp type/shaping.cpp type/unicode.cpp)
target_link_libraries(tatter_paint
  PRIVATE Fontconfig::Fontconfig Freetype::Freetype harfbuzz::harfbuzz ICU::uc ${CMAKE_DL_LIBS})
set_property(SOURCE library_toolkit.cpp PROPERTY
  COMPILE_DEFINITIONS TATTER_FONT_FOLDER="${TATTER_FONT_FOLDER}")

set(genres SERIF SANS MONO)
set(families NotoSerif NotoSans NotoSansMono)
foreach(genre family IN ZIP_LISTS genres families)
  set(font ${TATTER_FONT_FOLDER}/${family}-VF.ttf)
  if(NOT EXISTS ${font})
    set(font ${TATTER_FONT_FOLDER}/${family}-Regular.ttf) # Debian's are not variable
  endif()
  set_property(SOURCE type/embedded_fonts.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS TATTER_${genre}_FONT="${font}")
  set_property(SOURCE type/embedded_fonts.cpp APPEND PROPERTY OBJECT_DEPENDS ${font})
endforeach()
