quartet_add_tests(triad_command_tests PROGRAMS triad SOURCES command_test.cpp)
quartet_add_tests(triad_rank_tests RANKS 2 LIBRARIES triad_parts SOURCES broken_kernel_test.cpp)
