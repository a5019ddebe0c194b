find_package(PNG REQUIRED)
tatter_test(io SOURCES files_test.cpp obj_test.cpp video_test.cpp USES tatter_io PNG::PNG)
target_compile_options(io_test PRIVATE -O0)
