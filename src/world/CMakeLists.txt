tatter_library(world
  SOURCES drape_cache.cpp grip.cpp parts.cpp settle.cpp sheet.cpp world.cpp
  USES tatter_solve)
