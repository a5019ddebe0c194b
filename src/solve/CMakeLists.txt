find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

tatter_library(solve
  SOURCES allocate.cpp arrange.cpp cutting.cpp keeping.cpp loose_pieces.cpp machine.cpp
          paper_region.cpp profile.cpp program.cpp region.cpp solver.cpp woven_region.cpp
          cpu/cpu_machine.cpp cpu/cpu_multigrid.cpp cpu/dispatch.cpp cpu/item_kernels.cpp
          cpu/thread_pool.cpp
  USES tatter_sheet hwy::hwy Threads::Threads)

# The wide kernels, once for each instruction set that cpu/dispatch.cpp chooses between.
tatter_simd_sources(tatter_solve cpu/pack_kernels.cpp TATTER_KERNEL_SET @_kernels)

if(EMSCRIPTEN)
  return()
endif()

target_sources(tatter_solve PRIVATE cpu/scalar_kernels.cpp)
if(TATTER_GPU)
  add_subdirectory(gpu)
  target_link_libraries(tatter_solve PUBLIC tatter_solve_gpu)
endif()
