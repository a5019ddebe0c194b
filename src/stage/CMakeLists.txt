tatter_library(stage
  SOURCES gait.cpp hung_banner.cpp shots.cpp stage.cpp stirring.cpp walker.cpp
  USES tatter_field tatter_solve)
