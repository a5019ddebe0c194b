if(NOT TATTER_GPU)
  return()
endif()

tatter_test(view SOURCES following_test.cpp USES tatter_render tatter_scene tatter_world)
