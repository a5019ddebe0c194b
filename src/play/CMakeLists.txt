tatter_library(play
  SOURCES changes.cpp checkpoint.cpp director.cpp report_text.cpp show.cpp
  USES tatter_scene tatter_world)
