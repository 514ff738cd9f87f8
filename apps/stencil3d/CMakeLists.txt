quartet_add_app(stencil3d
  SOURCES
    variants/tuned/bricks.cpp
    app.cpp
    coefficients.cpp
    inputs.cpp
    modes.cpp
    options.cpp
    problem.cpp
    reference_rows.cpp
    rescaling.cpp
    round_off.cpp
    scheme.cpp
    start.cpp
    state.cpp
    sums.cpp
    validation.cpp
    variants/native.cpp
    variants/plain.cpp
    variants/tuned/blocking.cpp
    variants/tuned/schedule.cpp
    variants/tuned/storage.cpp
  KOKKOS_SOURCES
    variants/team.cpp
    variants/mdrange.cpp
    variants/native_cuda.cpp
    variants/stepwise.cpp
    variants/tuned/stream.cpp
    variants/tuned/wavefront.cpp)

# The kernels of these files must keep their state in registers.
if("CUDA" IN_LIST Kokkos_DEVICES AND QUARTET_WARNINGS_AS_ERRORS)
  set_source_files_properties(variants/mdrange.cpp variants/native_cuda.cpp variants/tuned/stream.cpp
    PROPERTIES COMPILE_OPTIONS -Xptxas=--warn-on-spills,--warning-as-error)
endif()
