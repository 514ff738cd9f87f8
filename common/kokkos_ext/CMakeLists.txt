quartet_add_library(quartet_kokkos_ext
  SOURCES
    allocations.cpp
    launch/shape.cpp
  KOKKOS_SOURCES
    runtime.cpp
    vendor.cpp
  LIBRARIES quartet_machine quartet_mpi OpenMP::OpenMP_CXX)
