# What needs no GPU, and so serves baked maps and exports too.
tatter_library(render_plain
  SOURCES bake/field.cpp bake/outline.cpp bake/raster.cpp bake/tiles.cpp chart.cpp paper/look.cpp
          props/props.cpp subject.cpp viewer.cpp
  USES tatter_color)

if(NOT TATTER_GPU)
  return()
endif()

tatter_library(render_layer SOURCES layer.cpp passes.cpp USES tatter_gpu tatter_render_plain)
foreach(shader viewer shadows rig penumbra surfels screen)
  tatter_embed(tatter_render_layer ${shader}_wgsl shaders/${shader}.wgsl)
endforeach()

add_subdirectory(bake)
add_subdirectory(cloth)
add_subdirectory(paper)
add_subdirectory(field)
add_subdirectory(props)
add_subdirectory(stage)

tatter_library(render
  SOURCES display.cpp lighting.cpp readback.cpp renderer.cpp rigs.cpp surfels.cpp sweep.cpp
  USES tatter_render_bake tatter_render_cloth tatter_render_field tatter_render_paper
       tatter_render_props tatter_render_stage)
foreach(shader display film surfel_light sweep)
  tatter_embed(tatter_render ${shader}_wgsl shaders/${shader}.wgsl)
endforeach()
