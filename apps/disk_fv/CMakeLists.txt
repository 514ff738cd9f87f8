quartet_find_kokkos_kernels()

quartet_add_app(disk_fv
  SOURCES
    app.cpp
    bessel.cpp
    comparison.cpp
    disk.cpp
    layout.cpp
    octant.cpp
    octant_solver.cpp
    options.cpp
    problem.cpp
    reference.cpp
    scheme.cpp
    super_steps.cpp
    validation.cpp
    variants/native.cpp
    variants/stepwise.cpp
    variants/tuned/schedule.cpp
    variants/tuned/spans.cpp
  KOKKOS_SOURCES
    variants/spmv.cpp
    field_solver.cpp
    variants/compact.cpp
    variants/gather.cpp
    variants/table.cpp
    variants/tuned/tiles.cpp
    variants/tuned/wavefront.cpp
  KOKKOS_LIBRARIES Kokkos::kokkoskernels)

# The kernels of these files must keep their state in registers.
if("CUDA" IN_LIST Kokkos_DEVICES AND QUARTET_WARNINGS_AS_ERRORS)
  set_source_files_properties(variants/compact.cpp variants/gather.cpp variants/tuned/tiles.cpp
    PROPERTIES COMPILE_OPTIONS -Xptxas=--warn-on-spills,--warning-as-error)
endif()
