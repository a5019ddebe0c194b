tatter_library(solve_gpu
  SOURCES dispatch_list.cpp gpu_machine.cpp gpu_multigrid.cpp kernel_compiler.cpp kernel_trace.cpp
          pages.cpp pipeline.cpp traced_kernels.cpp
  USES tatter_gpu tatter_trace)

foreach(shader arguments coarsen factor kernel lines matrix pairs prolong restrict substitute totals
        weigh rows)
  tatter_embed(tatter_solve_gpu solve_${shader}_wgsl shaders/${shader}.wgsl)
endforeach()

# Every kernel is instantiated here only to be run at load, so optimising it would just slow the build.
set_source_files_properties(traced_kernels.cpp PROPERTIES COMPILE_OPTIONS -Og)
