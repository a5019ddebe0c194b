# It sees only what a host sees. docs/faults.md says how to run a full pass.
add_executable(soak abuse.cpp checks.cpp main.cpp plot.cpp ../support/counted_memory.cpp)
target_include_directories(soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(soak PRIVATE tatter_options tatter::tatter)
target_compile_options(soak PRIVATE $<$<CONFIG:Release>:-O1>)
add_test(NAME Soak.AFewSeeds COMMAND soak 1-10)
