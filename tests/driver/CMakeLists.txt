quartet_add_tests(driver_unit_tests NO_KOKKOS LIBRARIES driver_parts
  SOURCES comparison_test.cpp records_test.cpp)
quartet_add_tests(driver_command_tests PROGRAMS quartet toy_app ${apps} LIBRARIES option_sweep
  SOURCES command_test.cpp)
add_test(NAME driver_libraries_test
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/libraries_test.sh ${CMAKE_READELF} $<TARGET_FILE:quartet>)
