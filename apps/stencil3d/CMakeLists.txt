quartet_add_app(stencil3d
  VARIANTS
    variants/native.cpp
    variants/native_cuda.cpp
    variants/plain.cpp
    variants/mdrange.cpp
    variants/hierarchical.cpp
    variants/team.cpp
    variants/tuned/wavefront.cpp
    variants/tuned/stream.cpp
  SOURCES
    variants/tuned/bricks.cpp
    app.cpp
    coefficients.cpp
    inputs.cpp
    modes.cpp
    options.cpp
    problem.cpp
    rescaling.cpp
    start.cpp
    validation/reference_rows.cpp
    validation/round_off.cpp
    validation/sums.cpp
    validation/validator.cpp
    variants/tuned/blocking.cpp
    variants/tuned/schedule.cpp
    variants/tuned/storage.cpp
  KOKKOS_SOURCES
    state.cpp)

# The kernels of these files must keep their state in registers.
if("CUDA" IN_LIST Kokkos_DEVICES AND QUARTET_WARNINGS_AS_ERRORS)
  set_source_files_properties(
    variants/hierarchical.cpp variants/mdrange.cpp variants/native_cuda.cpp variants/tuned/stream.cpp
    PROPERTIES COMPILE_OPTIONS -Xptxas=--warn-on-spills,--warning-as-error)
endif()
