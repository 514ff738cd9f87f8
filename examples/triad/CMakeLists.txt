quartet_add_app(triad
  SOURCES
    app.cpp
  KOKKOS_SOURCES
    variants/solver.cpp)
