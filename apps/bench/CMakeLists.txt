target_sources(tatter PRIVATE bench.cpp drawing.cpp field.cpp phases.cpp reports.cpp scaling.cpp
                              shapes.cpp solver.cpp strip.cpp swing.cpp)
target_link_libraries(tatter PRIVATE ${CMAKE_DL_LIBS})

add_subdirectory(jolt)
