quartet_add_tests(disk_fv_unit_tests NO_KOKKOS LIBRARIES disk_fv_parts SOURCES
  scheme_test.cpp
  subdomain_test.cpp)

add_library(disk_fv_test_variants OBJECT test_variants.cpp)
target_link_libraries(disk_fv_test_variants PRIVATE quartet_harness Kokkos::kokkos)
quartet_add_tests(disk_fv_rank_tests RANKS 2 3 4 LIBRARIES disk_fv_parts SOURCES
  $<TARGET_OBJECTS:disk_fv_test_variants>
  broken_kernel_test.cpp
  harness.cpp
  validation_test.cpp
  variants_test.cpp)

quartet_add_tests(disk_fv_command_tests PROGRAMS disk_fv LIBRARIES option_sweep SOURCES
  command_test.cpp)
