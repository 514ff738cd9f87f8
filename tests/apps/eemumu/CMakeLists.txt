quartet_add_tests(eemumu_unit_tests NO_KOKKOS LIBRARIES eemumu_parts SOURCES
  files_test.cpp
  massless_test.cpp
  simd_words_test.cpp
  stages_test.cpp
  streams_test.cpp
  text_reader_test.cpp)

add_library(eemumu_test_solvers OBJECT test_solvers.cpp)
target_link_libraries(eemumu_test_solvers PRIVATE quartet_harness eemumu_headers Kokkos::kokkos)
quartet_add_tests(eemumu_rank_tests RANKS 2 3 LIBRARIES eemumu_parts SOURCES
  $<TARGET_OBJECTS:eemumu_test_solvers>
  checks_test.cpp
  variants_test.cpp)

quartet_add_tests(eemumu_command_tests PROGRAMS eemumu LIBRARIES option_sweep SOURCES
  command_test.cpp)
