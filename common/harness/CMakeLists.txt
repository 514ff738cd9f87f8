quartet_add_library(quartet_harness
  SOURCES
    autotune.cpp
    host_probes.cpp
    information.cpp
    placement.cpp
    progress.cpp
    run_app.cpp
    sampling.cpp
    settings.cpp
    suite.cpp
  KOKKOS_SOURCES
    ceilings.cpp
  LIBRARIES quartet_grid quartet_record quartet_simd Threads::Threads)
