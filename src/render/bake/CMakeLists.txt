tatter_library(render_bake
  SOURCES field.cpp outline.cpp patterns.cpp plate.cpp raster.cpp tiles.cpp
  USES tatter_gpu tatter_color)
