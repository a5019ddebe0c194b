tatter_library(field
  SOURCES arrange.cpp field.cpp lineup.cpp member.cpp picking.cpp place.cpp sheet_mesh.cpp
          stacking.cpp
  USES tatter_posing tatter_scene)
