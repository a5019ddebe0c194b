tatter_test(laws SOURCES contact_test.cpp weave_test.cpp)
