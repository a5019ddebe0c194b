tatter_library(render_field
  SOURCES atlas.cpp field_layer.cpp grids.cpp instances.cpp materials.cpp programs.cpp
  USES tatter_posing tatter_render_paper)

foreach(shader place faces light)
  tatter_embed(tatter_render_field field_${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
