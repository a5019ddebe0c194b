tatter_library(sheet SOURCES body.cpp patch.cpp pieces.cpp wear.cpp yarn_field.cpp)
