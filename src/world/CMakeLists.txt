tatter_library(world
  SOURCES cast.cpp drape_cache.cpp grip.cpp hands.cpp holds.cpp hosted_shape.cpp paper.cpp parts.cpp
          posed_paper.cpp rolled_paper.cpp settle.cpp shaping.cpp sheet.cpp simulated.cpp
          simulation.cpp surroundings.cpp world.cpp woven.cpp capacity.cpp loads.cpp
  USES tatter_field tatter_scene tatter_solve tatter_shape tatter_stage tatter_strip tatter_tear
       $<$<BOOL:${TATTER_GPU}>:tatter_shape_gpu>)
