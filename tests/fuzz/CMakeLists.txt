add_library(fuzz_targets OBJECT common.cpp driver.cpp target.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support driver_parts)
target_compile_options(fuzz_targets PRIVATE -O1)
foreach(app IN LISTS apps)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${app}.cpp)
    target_sources(fuzz_targets PRIVATE ${app}.cpp)
    target_link_libraries(fuzz_targets PUBLIC ${app}_parts)
  endif()
endforeach()

quartet_add_tests(fuzz_unit_tests NO_KOKKOS LIBRARIES fuzz_targets SOURCES mutation_test.cpp)

# Needs clang; see docs/testing.md.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
