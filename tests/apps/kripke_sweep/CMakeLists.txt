quartet_add_tests(kripke_sweep_unit_tests NO_KOKKOS LIBRARIES kripke_sweep_parts SOURCES
  physics_test.cpp)

quartet_add_tests(kripke_sweep_rank_tests RANKS 2 3 4 LIBRARIES kripke_sweep_parts SOURCES
  checks_test.cpp
  probe_test.cpp
  variants_test.cpp)

quartet_add_tests(kripke_sweep_command_tests PROGRAMS kripke_sweep LIBRARIES option_sweep SOURCES
  command_test.cpp)
