# It sees only what a host sees. docs/faults.md says how to run a full pass.
add_executable(soak abuse.cpp checks.cpp main.cpp plot.cpp ../support/counted_memory.cpp)
target_include_directories(soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(soak PRIVATE tatter_options tatter::tatter)
target_compile_options(soak PRIVATE $<$<CONFIG:Release>:-O1>)
add_test(NAME Soak.AFewSeeds COMMAND soak 1-10)
# Hairpins in a strip, paper folded back at the roll, and new grids that cut through folds.
add_test(NAME Soak.SeedsThatOnceFailed COMMAND soak 53 63 93 128 164 188 216 268)
# Free cells wrung through themselves, and cloth that starts again inside its neighbour.
add_test(NAME Soak.ScrapsThatOnceFailed COMMAND soak 245 357 492 635)
# A stub pushed into its roll, paper slipping under the last wrap, and a strip flung by a gale.
add_test(NAME Soak.StripsThatOnceFailed COMMAND soak 21 206 297 333 365 621 706 780 962)
