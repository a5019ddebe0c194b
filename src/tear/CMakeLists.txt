tatter_library(tear
  SOURCES cracks.cpp driving_force.cpp mask.cpp tearing.cpp torn_mesh.cpp
  USES tatter_sheet)
