tatter_library(render_stage
  SOURCES architecture.cpp figure.cpp grade.cpp hall.cpp light.cpp solids.cpp
  USES tatter_render_bake tatter_render_field tatter_color)
foreach(shader banner grade hall shafts shell smooth solids)
  tatter_embed(tatter_render_stage ${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
