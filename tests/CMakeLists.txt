add_library(test_support STATIC support/main.cpp support/process.cpp support/scratch.cpp)
target_link_libraries(test_support PUBLIC quartet_harness GTest::gmock GTest::gtest)
add_library(broken_kernel OBJECT support/broken_kernel.cpp)
target_link_libraries(broken_kernel PRIVATE quartet_harness Kokkos::kokkos)
target_sources(test_support PRIVATE $<TARGET_OBJECTS:broken_kernel>)
# A header, not a -D flag: Kokkos's launcher for nvcc strips the quotes from flags.
set(launcher "")
if(QUARTET_ENABLE_MPI)
  set(launcher ${MPIEXEC_EXECUTABLE})
endif()
file(CONFIGURE OUTPUT mpi_launcher.hpp CONTENT "#define MPI_LAUNCHER \"@launcher@\"\n" @ONLY)
target_include_directories(test_support PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Let Open MPI 4 and 5 run as root, and run four ranks on two cores without spinning.
set(test_environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_odls_base_sigkill_timeout=0
  OMP_WAIT_POLICY=passive GTEST_BRIEF=1 GTEST_COLOR=no
  ASAN_OPTIONS=detect_leaks=0) # MPI libraries leak
# Tests launch many tiny kernels, and waking a thread on another core takes longer than one of them.
# So a lone process's threads spin for a moment, and each rank's threads share a core.
set(lone_environment ${test_environment} GOMP_SPINCOUNT=3000 KMP_BLOCKTIME=1)
set(rank_environment ${test_environment} HYDRA_BINDING=core
  OMPI_MCA_hwloc_base_binding_policy=core:overload-allowed
  PRTE_MCA_hwloc_default_binding_policy=core:overload-allowed)

# The tests that start no program. Their runs on one rank have the label quick.
add_custom_target(quick_tests)

# quartet_add_tests(<name> [NO_KOKKOS] SOURCES <files> [LIBRARIES <targets>] [RANKS <counts>]
#                   [PROGRAMS <targets that it starts>])
# builds one GoogleTest program, and runs it alone and on each number of ranks. A Kokkos with CUDA
# cannot start without a GPU, so in such a build all but NO_KOKKOS tests have the label gpu.
function(quartet_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 test "NO_KOKKOS" "" "SOURCES;LIBRARIES;RANKS;PROGRAMS")
  if(test_PROGRAMS AND CMAKE_CROSSCOMPILING_EMULATOR)
    return() # what an emulated test starts would not be emulated
  endif()
  add_executable(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE test_support ${test_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(NOT Kokkos::kokkos IN_LIST test_LIBRARIES)
    target_compile_options(${name} PRIVATE -O1) # quicker to compile; the kernels are in libraries
  endif()
  if(test_PROGRAMS)
    add_dependencies(${name} ${test_PROGRAMS})
  endif()

  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${lone_environment}")
  set(tests ${name})
  if(QUARTET_ENABLE_MPI)
    foreach(ranks IN LISTS test_RANKS)
      add_test(NAME ${name}.${ranks}_ranks
               COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${name}>)
      set_tests_properties(${name}.${ranks}_ranks PROPERTIES ENVIRONMENT "${rank_environment}")
      list(APPEND tests ${name}.${ranks}_ranks)
    endforeach()
  endif()
  set_tests_properties(${tests} PROPERTIES TIMEOUT 600)
  if("CUDA" IN_LIST Kokkos_DEVICES AND NOT test_NO_KOKKOS)
    set_tests_properties(${tests} PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)
  endif()
  if(NOT test_PROGRAMS)
    add_dependencies(quick_tests ${name})
    set_property(TEST ${name} APPEND PROPERTY LABELS quick)
  endif()
endfunction()

add_subdirectory(benchmarks)
add_subdirectory(common)
add_subdirectory(docs)
add_subdirectory(driver)
add_subdirectory(examples/triad)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(tools)
foreach(app IN LISTS apps)
  add_subdirectory(apps/${app})
endforeach()
