tatter_test(cli SOURCES dev_test.cpp paper_run_test.cpp program_test.cpp timeline_test.cpp USES tatter_io)
add_dependencies(cli_test tatter)
target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(cli_test PRIVATE
  TATTER_PROGRAM="$<TARGET_FILE:tatter>" TATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(cli_test PRIVATE -O0)
target_sources(cli_test PRIVATE film_test.cpp gallery_test.cpp paper_files_test.cpp)

add_library(lost_device MODULE lost_device.cpp)
set_target_properties(lost_device PROPERTIES CXX_VISIBILITY_PRESET default)
target_sources(cli_test PRIVATE faults_test.cpp)
add_dependencies(cli_test lost_device)
target_compile_definitions(cli_test PRIVATE TATTER_LOST_DEVICE="$<TARGET_FILE:lost_device>")
