tatter_library(render_cloth
  SOURCES cloth_layer.cpp fibre_list.cpp fibre_tile.cpp pipelines.cpp print.cpp sheet_drawing.cpp
          sheet_maps.cpp
  USES tatter_render_layer tatter_sheet)

foreach(shader average cloth contact cotton diagnostics fibres halve sheet spin threads weave)
  tatter_embed(tatter_render_cloth cloth_${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
