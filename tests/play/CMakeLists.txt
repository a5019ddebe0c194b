tatter_test(play
  SOURCES checkpoint_test.cpp keyframe_test.cpp live_change_test.cpp quality_test.cpp
  USES tatter_play)
