file(CONFIGURE OUTPUT source_folder.hpp CONTENT "#define SOURCE_FOLDER \"@PROJECT_SOURCE_DIR@\"\n" @ONLY)
include_directories(${CMAKE_CURRENT_BINARY_DIR})
quartet_add_tests(docs_unit_tests NO_KOKKOS SOURCES tutorial_test.cpp)
