quartet_find_kokkos_kernels()

quartet_add_app(disk_fv
  VARIANTS
    variants/native.cpp
    variants/gather.cpp
    variants/compact.cpp
    variants/spmv.cpp
    variants/tuned/wavefront.cpp
    variants/tuned/tiles.cpp
  SOURCES
    app.cpp
    options.cpp
    problem.cpp
    problem/disk.cpp
    problem/scheme.cpp
    problem/super_steps.cpp
    validation/bessel.cpp
    validation/octant.cpp
    validation/octant_solver.cpp
    validation/reference.cpp
    validation/validation.cpp
    variants/field_plan.cpp
    variants/subdomain.cpp
    variants/tuned/schedule.cpp
    variants/tuned/spans.cpp
  KOKKOS_SOURCES validation/comparison.cpp
  KOKKOS_LIBRARIES Kokkos::kokkoskernels)

quartet_forbid_spills(variants/compact.cpp variants/gather.cpp variants/tuned/tiles.cpp)

# Kokkos Kernels 3.4 copies a member that it has not set, in a transposed product that we never call.
set_source_files_properties(variants/spmv.cpp PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
