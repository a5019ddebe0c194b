tatter_library(render_cloth
  SOURCES cloth_layer.cpp image.cpp interlacing.cpp pipelines.cpp sheet_drawing.cpp
          sheet_textures.cpp strands.cpp weave_tile.cpp yarn_map.cpp
  USES tatter_render_layer tatter_sheet)

foreach(shader sheet shading cloth strands)
  tatter_embed(tatter_render_cloth ${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
