find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

tatter_library(solve
  SOURCES allocate.cpp loose_pieces.cpp machine.cpp program.cpp solver.cpp
          cpu/cpu_machine.cpp cpu/cpu_multigrid.cpp cpu/dispatch.cpp cpu/item_kernels.cpp
          cpu/scalar_kernels.cpp cpu/thread_pool.cpp
  USES tatter_sheet hwy::hwy Threads::Threads)

# The wide kernels, once for each instruction set that cpu/dispatch.cpp chooses between.
function(add_pack_kernels name)
  add_library(tatter_${name}_kernels OBJECT cpu/pack_kernels.cpp)
  target_link_libraries(tatter_${name}_kernels PRIVATE tatter_options hwy::hwy)
  target_compile_definitions(tatter_${name}_kernels
    PRIVATE TATTER_KERNEL_SET=${name}_kernels HWY_COMPILE_ONLY_STATIC)
  target_compile_options(tatter_${name}_kernels PRIVATE -Werror -ffp-contract=fast ${ARGN})
  target_sources(tatter_solve PRIVATE $<TARGET_OBJECTS:tatter_${name}_kernels>)
endfunction()

add_pack_kernels(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_pack_kernels(avx2 -march=x86-64-v3 -maes -mpclmul -mtune=generic)
  add_pack_kernels(avx512 -march=x86-64-v4 -maes -mpclmul -mtune=generic)
endif()

if(TATTER_GPU)
  add_subdirectory(gpu)
  target_link_libraries(tatter_solve PUBLIC tatter_solve_gpu)
endif()
