tatter_test(fray SOURCES fray_test.cpp mesh_test.cpp tail_test.cpp USES tatter_sheet)

if(NOT TATTER_GPU)
  return()
endif()

tatter_test(device SOURCES cotton_test.cpp device_test.cpp USES tatter_gpu GTest::gmock)
tatter_embed(device_test tested_cotton_wgsl ${PROJECT_SOURCE_DIR}/src/render/cloth/shaders/cotton.wgsl)
tatter_test(paper_look
  SOURCES maps_test.cpp paper_crumple_test.cpp paper_edges_test.cpp paper_surface_test.cpp
          stage_test.cpp
  USES tatter_maps tatter_render tatter_scene tatter_world)
tatter_test(render SOURCES renderer_test.cpp USES tatter_render)
tatter_test(cloth SOURCES detail_test.cpp one_truth_test.cpp weave_test.cpp
  USES tatter_render tatter_world)
