# Finds Kokkos. An installed one comes first; the one that quickstart.sh provides is searched last.

set(flavour host)
if(QUARTET_REQUIRE_THREADS)
  set(flavour threads)
elseif(QUARTET_REQUIRE_CUDA)
  set(architecture ${QUARTET_CUDA_ARCH})
  if(NOT architecture)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capability ERROR_QUIET)
    set(architecture sm_90)
    if(capability MATCHES "^([0-9]+)\\.([0-9])")
      set(architecture sm_${CMAKE_MATCH_1}${CMAKE_MATCH_2})
    endif()
  endif()
  if(NOT architecture MATCHES "^sm_[0-9]+$")
    message(FATAL_ERROR "QUARTET_CUDA_ARCH is '${architecture}', which is not of the form sm_90.")
  endif()
  set(flavour cuda-${architecture})
endif()

set(provided ${PROJECT_SOURCE_DIR}/.deps/kokkos-${flavour})
cmake_path(IS_PREFIX provided "${Kokkos_DIR}" remembers_this_flavour)
if(Kokkos_DIR MATCHES "/\\.deps/kokkos-" AND (Kokkos_ROOT OR NOT remembers_this_flavour))
  unset(Kokkos_DIR CACHE)
  unset(KokkosKernels_DIR CACHE)
endif()

# Kokkos 3's package matches only its own major version, so the version is checked afterwards.
find_package(Kokkos CONFIG QUIET PATHS ${provided})
if(NOT Kokkos_FOUND)
  # quickstart.sh reads the flavour from this message.
  message(FATAL_ERROR "No Kokkos (${flavour}) was found. Set Kokkos_ROOT, or use ./quickstart.sh.")
endif()
if(Kokkos_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Kokkos ${Kokkos_VERSION} in ${Kokkos_DIR} is older than 3.4.")
endif()
if(NOT Kokkos_DEVICES MATCHES "SERIAL|OPENMP|THREAD")
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has none of Serial, OpenMP and Threads.")
endif()
if(QUARTET_REQUIRE_THREADS AND NOT Kokkos_DEVICES MATCHES "THREAD") # Kokkos 3 lists it as PTHREAD
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has no Threads. Set Kokkos_ROOT to one that has.")
endif()
if(QUARTET_REQUIRE_CUDA AND NOT "CUDA" IN_LIST Kokkos_DEVICES)
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has no CUDA. Set Kokkos_ROOT to one that has.")
endif()

# For the apps that use Kokkos Kernels. It must be the one that was built with this Kokkos.
macro(quartet_find_kokkos_kernels)
  find_package(KokkosKernels CONFIG QUIET HINTS ${Kokkos_DIR}/../../..)
  if(NOT KokkosKernels_FOUND AND Kokkos_DIR MATCHES "/\\.deps/kokkos-")
    message(FATAL_ERROR "No Kokkos (${flavour}) with Kokkos Kernels was found. Use ./quickstart.sh.")
  elseif(NOT KokkosKernels_FOUND)
    message(FATAL_ERROR "Kokkos Kernels was not found beside ${Kokkos_DIR}. Set KokkosKernels_ROOT, "
                        "or name only apps that do without it in QUARTET_APPS.")
  endif()
endmacro()

# The GPU kernels of these files must keep their state in registers.
function(quartet_forbid_spills)
  if("CUDA" IN_LIST Kokkos_DEVICES AND QUARTET_WARNINGS_AS_ERRORS)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -Xptxas=--warn-on-spills,--warning-as-error)
  endif()
endfunction()
