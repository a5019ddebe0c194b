tatter_test(pointers SOURCES gestures_test.cpp states_test.cpp USES tatter_play tatter_api)
