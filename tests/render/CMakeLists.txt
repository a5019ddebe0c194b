if(NOT TATTER_GPU)
  return()
endif()

tatter_test(device SOURCES device_test.cpp USES tatter_gpu GTest::gmock)
tatter_test(render SOURCES mesh_test.cpp renderer_test.cpp yarns_test.cpp USES tatter_render)
tatter_test(paper_look
  SOURCES paper_edges_test.cpp paper_surface_test.cpp stage_test.cpp
  USES tatter_render tatter_scene tatter_world)
