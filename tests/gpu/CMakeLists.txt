if(NOT TATTER_GPU)
  return()
endif()

tatter_test(gpu_solver
  SOURCES boxes_test.cpp kernel_test.cpp multigrid_test.cpp trace_test.cpp traced_laws_test.cpp
          world_test.cpp
  USES tatter_world tatter_scene GTest::gmock)
