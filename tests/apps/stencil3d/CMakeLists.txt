quartet_add_tests(stencil3d_unit_tests NO_KOKKOS LIBRARIES stencil3d_parts SOURCES
  schedule_test.cpp
  scheme_test.cpp)

add_library(stencil3d_test_solvers OBJECT test_solvers.cpp)
target_link_libraries(stencil3d_test_solvers PRIVATE quartet_harness Kokkos::kokkos)
quartet_add_tests(stencil3d_rank_tests RANKS 2 3 4 LIBRARIES stencil3d_parts SOURCES
  $<TARGET_OBJECTS:stencil3d_test_solvers>
  broken_kernel_test.cpp
  drift_test.cpp
  harness.cpp
  validation_test.cpp
  variants_test.cpp)

quartet_add_tests(stencil3d_command_tests PROGRAMS stencil3d LIBRARIES option_sweep SOURCES
  command_test.cpp)
