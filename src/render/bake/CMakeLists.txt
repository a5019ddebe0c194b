tatter_library(render_bake
  SOURCES patterns.cpp plate.cpp upload.cpp
  USES tatter_gpu tatter_render_plain)
