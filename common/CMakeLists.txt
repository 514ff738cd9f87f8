string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
string(JOIN " " recorded_flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${code_flags})
set(commit "@commit@") # filled in at build time
set(build_info ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
configure_file(record/build_info.cpp.in ${build_info}.in @ONLY)
add_custom_target(quartet_build_info
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Dtemplate=${build_info}.in
          -Doutput=${build_info} -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  BYPRODUCTS ${build_info})

# The few files that include Kokkos are apart, so that a CUDA build gives nvcc only those.
add_library(quartet_common_kokkos OBJECT
  measure/ceilings.cpp
  runtime/gpu.cpp
  runtime/runtime.cpp)
target_include_directories(quartet_common_kokkos PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(quartet_common_kokkos PRIVATE Kokkos::kokkos OpenMP::OpenMP_CXX)

add_library(quartet_common STATIC
  ${build_info}
  $<TARGET_OBJECTS:quartet_common_kokkos>
  error.cpp
  grid/decomposition.cpp
  grid/halo_plan.cpp
  grid/host_field.cpp
  io/destination.cpp
  io/encoding.cpp
  io/field_format.cpp
  io/field_reader.cpp
  io/field_writer.cpp
  io/file.cpp
  io/npy.cpp
  io/staged_file.cpp
  io/stored_field.cpp
  io/stretch.cpp
  io/text_reader.cpp
  io/vtk/byte_order.cpp
  io/vtk/contents.cpp
  io/vtk/lattice.cpp
  io/vtk/reader.cpp
  io/vtk/scanner.cpp
  io/vtk/writer.cpp
  launch/shape.cpp
  machine/cpu.cpp
  machine/cpu_waits.cpp
  machine/memory.cpp
  machine/placement.cpp
  machine/system_files.cpp
  measure/allocations.cpp
  measure/host_probes.cpp
  measure/progress.cpp
  measure/sampling.cpp
  measure/statistics.cpp
  mpi/launcher.cpp
  mpi/world.cpp
  options/command_line.cpp
  options/parse.cpp
  options/settings.cpp
  record/csv.cpp
  record/json.cpp
  record/record.cpp
  record/report.cpp
  record/sink.cpp
  record/units.cpp
  run/autotune.cpp
  run/execute.cpp
  run/information.cpp
  run/run_app.cpp
  run/suite.cpp)
add_dependencies(quartet_common quartet_build_info)
target_include_directories(quartet_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(quartet_common
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX xsimd
  PRIVATE CLI11::CLI11 Threads::Threads ZLIB::ZLIB
  INTERFACE $<LINK_ONLY:Kokkos::kokkos>)

if(QUARTET_ENABLE_MPI)
  target_sources(quartet_common PRIVATE mpi/with_mpi.cpp)
  target_link_libraries(quartet_common PRIVATE MPI::MPI_CXX)
else()
  target_sources(quartet_common PRIVATE mpi/without_mpi.cpp)
endif()

# quartet_add_app(<name> SOURCES <files> KOKKOS_SOURCES <files with Kokkos or CUDA>
#                 [LIBRARIES <targets>] [KOKKOS_LIBRARIES <targets built on Kokkos>])
# makes the program <name> from main.cpp, and the library <name>_parts for its tests.
function(quartet_add_app name)
  cmake_parse_arguments(PARSE_ARGV 1 app "" "" "SOURCES;KOKKOS_SOURCES;LIBRARIES;KOKKOS_LIBRARIES")
  add_library(${name}_kokkos OBJECT ${app_KOKKOS_SOURCES})
  target_link_libraries(${name}_kokkos PRIVATE quartet_common Kokkos::kokkos
                        ${app_LIBRARIES} ${app_KOKKOS_LIBRARIES})
  add_library(${name}_parts STATIC ${app_SOURCES} $<TARGET_OBJECTS:${name}_kokkos>)
  target_link_libraries(${name}_parts PUBLIC quartet_common ${app_LIBRARIES})
  foreach(library IN LISTS app_KOKKOS_LIBRARIES)
    target_link_libraries(${name}_parts INTERFACE $<LINK_ONLY:${library}>)
  endforeach()
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_parts)
endfunction()
