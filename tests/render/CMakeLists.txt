if(NOT TATTER_GPU)
  return()
endif()

tatter_test(device SOURCES device_test.cpp USES tatter_gpu GTest::gmock)
