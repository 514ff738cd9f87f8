add_library(option_sweep STATIC option_sweep.cpp terminal.cpp)
target_link_libraries(option_sweep PRIVATE test_support)
target_compile_options(option_sweep PRIVATE -O0) # optimised, gcc finds false faults in <regex>

quartet_add_tests(common_unit_tests NO_KOKKOS SOURCES
  allocations_test.cpp
  csv_test.cpp
  decomposition_test.cpp
  destination_test.cpp
  machine_test.cpp
  parse_test.cpp
  simd_test.cpp
  staged_file_test.cpp
  statistics_test.cpp
  topology_test.cpp
  tuning_grid_test.cpp)

quartet_add_tests(common_rank_tests RANKS 2 3 4 LIBRARIES Kokkos::kokkos SOURCES
  field_file_test.cpp
  halo_test.cpp
  world_test.cpp)

quartet_add_tests(common_format_tests SOURCES
  npy_test.cpp
  vtk_test.cpp)

quartet_add_tests(common_launch_tests LIBRARIES Kokkos::kokkos SOURCES launch_test.cpp)

add_executable(toy_app toy_app.cpp)
target_link_libraries(toy_app PRIVATE quartet_harness Kokkos::kokkos)
set_target_properties(toy_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_library(toy_tool MODULE toy_tool.cpp)
set_target_properties(toy_tool PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
quartet_add_tests(common_command_tests PROGRAMS toy_app toy_tool SOURCES
  placement_test.cpp
  records_test.cpp
  run_app_test.cpp)

if("CUDA" IN_LIST Kokkos_DEVICES)
  quartet_add_tests(common_no_gpu_tests NO_KOKKOS PROGRAMS toy_app SOURCES no_gpu_test.cpp)
endif()

add_test(NAME common_layers_test
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh ${PROJECT_SOURCE_DIR} ${common_layers})
