tatter_test(world SOURCES bending_test.cpp clock_test.cpp drape_test.cpp grip_test.cpp motion_test
                .cpp swatch_test.cpp USES tatter_world tatter_scene)
    target_compile_options(world_test PRIVATE - Wno - missing - field - initializers)
