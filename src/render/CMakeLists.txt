if(NOT TATTER_GPU)
  return()
endif()

tatter_library(render
  SOURCES image.cpp interlacing.cpp pipelines.cpp renderer.cpp sheet_drawing.cpp sheet_textures.cpp
          strands.cpp viewer.cpp weave_tile.cpp yarn_map.cpp
  USES tatter_gpu tatter_sheet)

foreach(shader viewer shadows shading cloth strands display)
  tatter_embed(tatter_render ${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
