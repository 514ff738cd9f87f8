string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
string(JOIN " " recorded_flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${code_flags})
set(commit "@commit@") # filled in at build time
set(build_info ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
configure_file(build_info.cpp.in ${build_info}.in @ONLY)
add_custom_target(quartet_build_info
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Dtemplate=${build_info}.in
          -Doutput=${build_info} -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  BYPRODUCTS ${build_info})

quartet_add_library(quartet_record
  SOURCES
    ${build_info}
    csv.cpp
    json.cpp
    record.cpp
    report.cpp
    sink.cpp
  LIBRARIES quartet_base nlohmann_json::nlohmann_json)
add_dependencies(quartet_record quartet_build_info)
