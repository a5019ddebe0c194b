tatter_library(render_paper
  SOURCES crumples.cpp drawing.cpp light_maps.cpp paper_layer.cpp programs.cpp refine.cpp rim.cpp
  USES tatter_render_layer tatter_render_bake tatter_shape)

foreach(shader sheet edges facets relief stocks lighting face single rim shade light_maps)
  tatter_embed(tatter_render_paper paper_${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
