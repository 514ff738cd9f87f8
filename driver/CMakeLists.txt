# The driver knows the apps' names, and learns all else from their --list.
list(JOIN apps "\", \"" quoted_apps)
set(launcher "")
if(QUARTET_ENABLE_MPI)
  set(launcher ${MPIEXEC_EXECUTABLE})
endif()
configure_file(build_settings.hpp.in build_settings.hpp @ONLY)

add_library(driver_parts STATIC
  apps.cpp
  commands.cpp
  compare_command.cpp
  comparison.cpp
  job.cpp
  launcher.cpp
  pairing.cpp
  process.cpp
  property_text.cpp
  record_reader.cpp
  report/charts.cpp
  report/html.cpp
  report/page.cpp
  report_command.cpp
  results.cpp
  run_command.cpp
  runs.cpp
  scale_command.cpp
  scaling.cpp)
target_include_directories(driver_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Linking OpenMP would bind the driver to one core under OMP_PROC_BIND, and the apps would inherit that.
target_link_libraries(driver_parts PUBLIC quartet_record)
add_executable(quartet main.cpp)
target_link_libraries(quartet PRIVATE driver_parts)
