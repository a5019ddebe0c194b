tatter_library(play SOURCES show.cpp USES tatter_scene tatter_world)
