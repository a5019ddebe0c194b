tatter_test(strip
  SOURCES chain_test.cpp pile_test.cpp roll_test.cpp surface_test.cpp
  USES tatter_scene tatter_world)
