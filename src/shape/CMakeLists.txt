find_package(hwy REQUIRED)

tatter_library(shape
  SOURCES behaviors.cpp grid.cpp handles.cpp mapping.cpp memory.cpp playback.cpp player.cpp
          points.cpp program.cpp wgsl.cpp
  USES tatter_trace hwy::hwy)
tatter_embed(tatter_shape shape_point_wgsl shaders/point.wgsl)
# The scalar path is the yardstick, so it must really be one point at a time.
set_source_files_properties(mapping.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
# The maps are instantiated here only to print themselves.
set_source_files_properties(wgsl.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
tatter_simd_sources(tatter_shape pack_sweep.cpp TATTER_SWEEP sweep_@)

if(TATTER_GPU)
  tatter_library(shape_gpu SOURCES gpu/gpu_mapper.cpp USES tatter_shape tatter_gpu)
  tatter_embed(tatter_shape_gpu shape_map_points_wgsl gpu/map_points.wgsl)
endif()
