quartet_add_library(quartet_grid
  SOURCES
    decomposition.cpp
    files/encoding.cpp
    files/field_format.cpp
    files/field_reader.cpp
    files/field_writer.cpp
    files/npy.cpp
    files/stored_field.cpp
    files/stretch.cpp
    files/vtk/byte_order.cpp
    files/vtk/contents.cpp
    files/vtk/header.cpp
    files/vtk/lattice.cpp
    files/vtk/scanner.cpp
    halo_plan.cpp
  LIBRARIES quartet_kokkos_ext)
