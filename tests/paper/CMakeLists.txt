tatter_test(paper
  SOURCES air_test.cpp change_test.cpp contact_test.cpp crease_test.cpp crossing_test.cpp
          hosting_test.cpp shell_test.cpp tear_test.cpp
  USES tatter_world tatter_scene)
