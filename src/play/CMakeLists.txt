tatter_library(play
  SOURCES changes.cpp checkpoint.cpp director.cpp report_text.cpp show.cpp
          pointers.cpp pointers/finding.cpp pointers/gestures.cpp pointers/recording.cpp
          pointers/script_player.cpp pointers/targets.cpp pointers/travel.cpp
          states/carried.cpp states/machine.cpp states/touches.cpp
  USES tatter_scene tatter_world)
# As for scenes: the JSON library takes long to optimise, and is never hot.
set_property(SOURCE pointers/recording.cpp states/machine.cpp states/touches.cpp PROPERTY
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
