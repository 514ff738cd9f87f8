quartet_add_library(quartet_base
  SOURCES
    command_line.cpp
    destination.cpp
    error.cpp
    file.cpp
    parse.cpp
    staged_file.cpp
    statistics.cpp
    system_files.cpp
    units.cpp
  LIBRARIES fmt::fmt)
target_include_directories(quartet_base PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(quartet_base PRIVATE CLI11::CLI11 Threads::Threads ZLIB::ZLIB)
