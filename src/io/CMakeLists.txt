find_package(PNG REQUIRED)
find_program(TATTER_FFMPEG ffmpeg DOC "Tried at run time before the ffmpeg on PATH")

tatter_library(io
  SOURCES obj.cpp output_file.cpp png.cpp process.cpp video.cpp
  USES tatter_field tatter_scene tatter_sheet)
target_link_libraries(tatter_io PRIVATE PNG::PNG)
set_property(SOURCE video.cpp PROPERTY
  COMPILE_DEFINITIONS TATTER_FFMPEG="$<$<BOOL:${TATTER_FFMPEG}>:${TATTER_FFMPEG}>")
