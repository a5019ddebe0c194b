tatter_library(lab
  SOURCES air.cpp bending.cpp breaking.cpp convergence.cpp crumpling.cpp drape.cpp elastica.cpp
          friction.cpp hanging.cpp lab.cpp measuring.cpp motion.cpp own_material.cpp plot.cpp
          printing.cpp rig.cpp specimens.cpp
  USES tatter_scene tatter_world)
target_include_directories(tatter_lab PUBLIC ${PROJECT_SOURCE_DIR}/apps)
# The time goes in the engine.
target_compile_options(tatter_lab PRIVATE $<$<CONFIG:Release>:-Og>)
