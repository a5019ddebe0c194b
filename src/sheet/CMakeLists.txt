tatter_library(sheet
  SOURCES body.cpp cut.cpp floats.cpp mesh.cpp patch.cpp picking.cpp pieces.cpp warping.cpp wear.cpp
          yarn_field.cpp
  USES tatter_color)
