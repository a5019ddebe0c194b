tatter_test(laws SOURCES contact_test.cpp shell_test.cpp weave_test.cpp)
