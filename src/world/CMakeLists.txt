tatter_library(world
  SOURCES drape_cache.cpp grip.cpp parts.cpp posed_paper.cpp rolled_paper.cpp settle.cpp shaping.cpp
          sheet.cpp world.cpp
  USES tatter_solve tatter_shape tatter_strip $<$<BOOL:${TATTER_GPU}>:tatter_shape_gpu>)
