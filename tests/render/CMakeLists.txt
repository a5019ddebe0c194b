if(NOT TATTER_GPU)
  return()
endif()

tatter_test(device SOURCES device_test.cpp USES tatter_gpu GTest::gmock)
tatter_test(render SOURCES mesh_test.cpp renderer_test.cpp yarns_test.cpp USES tatter_render)
