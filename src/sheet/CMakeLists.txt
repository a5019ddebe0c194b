tatter_library(sheet SOURCES body.cpp mesh.cpp patch.cpp picking.cpp pieces.cpp warping.cpp wear.cpp yarn_field.cpp)
