find_package(Threads REQUIRED)

tatter_library(sheet
  SOURCES body.cpp cut.cpp elements.cpp floats.cpp mesh.cpp patch.cpp picking.cpp pieces.cpp shell_field.cpp start_gap.cpp warping.cpp wear.cpp
          piercing.cpp ray_cast.cpp yarn_field.cpp
  fray/courses.cpp fray/interlacing.cpp fray/loose_yarns.cpp fray/tail.cpp fray/threads.cpp
  USES Threads::Threads tatter_color)

tatter_library(posing SOURCES posing.cpp USES tatter_shape)
