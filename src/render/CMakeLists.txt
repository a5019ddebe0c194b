if(NOT TATTER_GPU)
  return()
endif()

tatter_library(render_layer SOURCES layer.cpp USES tatter_gpu)
foreach(shader viewer shadows)
  tatter_embed(tatter_render_layer ${shader}_wgsl shaders/${shader}.wgsl)
endforeach()

add_subdirectory(cloth)

tatter_library(render SOURCES renderer.cpp subject.cpp viewer.cpp USES tatter_render_cloth)
tatter_embed(tatter_render display_wgsl shaders/display.wgsl)
