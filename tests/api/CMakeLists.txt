# These see only what a host sees: the public headers and the shared library.
tatter_test(api SOURCES extend_test.cpp files_test.cpp refusal_test.cpp world_test.cpp USES tatter::tatter)

# Without GoogleTest, so that it is quick to build under a sanitizer.
find_package(Threads REQUIRED)
add_executable(api_resources resources.cpp ../support/counted_memory.cpp)
target_include_directories(api_resources PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(api_resources PRIVATE tatter_options tatter::tatter Threads::Threads)
add_test(NAME Api.WorldsOnTwoThreadsAgreeWithSerialRuns COMMAND api_resources threads)
add_test(NAME Api.AThousandCyclesLeakNothing COMMAND api_resources cycles)
add_test(NAME Api.ASteadyStepAllocatesNothing COMMAND api_resources steady)

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/minimal minimal)
target_compile_options(minimal PRIVATE -Wall -Wextra -Wpedantic -Werror)
add_test(NAME Api.TheMinimalExampleTearsItsSheet COMMAND minimal)
set_tests_properties(Api.TheMinimalExampleTearsItsSheet PROPERTIES
  PASS_REGULAR_EXPRESSION "^2 pieces, [0-9]+ triangles")
