quartet_add_library(quartet_machine
  SOURCES
    cpu.cpp
    cpu_waits.cpp
    memory.cpp
  LIBRARIES quartet_base hwloc::hwloc OpenMP::OpenMP_CXX)
