quartet_add_tests(stencil3d_unit_tests LIBRARIES stencil3d_parts SOURCES
  schedule_test.cpp
  scheme_test.cpp)

quartet_add_tests(stencil3d_rank_tests RANKS 2 3 4 LIBRARIES stencil3d_parts SOURCES
  harness.cpp
  validation_test.cpp
  variants_test.cpp)

quartet_add_tests(stencil3d_command_tests PROGRAMS stencil3d SOURCES command_test.cpp)
