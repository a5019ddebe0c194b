tatter_library(play SOURCES report_text.cpp show.cpp USES tatter_scene tatter_world)
