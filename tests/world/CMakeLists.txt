tatter_test(world
  SOURCES bending_test.cpp clock_test.cpp drape_test.cpp grip_test.cpp motion_test.cpp
          swatch_test.cpp
  USES tatter_world)

# These use every core, and share one settled drape.
tatter_test(denim SOURCES denim_test.cpp USES tatter_world tatter_scene PROPERTIES RUN_SERIAL ON)
target_compile_definitions(denim_test PRIVATE TATTER_TEST_CACHE="${PROJECT_BINARY_DIR}/cache")

tatter_test(weaves SOURCES cut_test.cpp floats_test.cpp pieces_test.cpp piercing_test.cpp
  wear_test.cpp USES tatter_world)

tatter_test(lab SOURCES fabrics_test.cpp lab_test.cpp loads_test.cpp USES tatter_lab)
