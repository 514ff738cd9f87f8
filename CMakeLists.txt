cmake_minimum_required(VERSION 3.21)
project(Quartet VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Kokkos mini-apps that measure a machine against its limits")

file(GLOB all_apps CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/apps apps/*)
set(QUARTET_APPS all CACHE STRING "The apps to build: all, or a list from: ${all_apps}")
set(QUARTET_CPU_TARGET native CACHE STRING
    "The CPU to compile for, such as native, portable or znver4; empty for the compiler's default")
option(QUARTET_ENABLE_MPI "Build with MPI" ON)
option(QUARTET_REQUIRE_CUDA "Insist on a Kokkos with CUDA" OFF)
set(QUARTET_CUDA_ARCH "" CACHE STRING
    "For the Kokkos that quickstart.sh builds, such as sm_80; empty for the GPU present, else sm_90")
option(QUARTET_BUILD_TESTS "Build the tests" ON)
option(QUARTET_WARNINGS_AS_ERRORS "Stop at the first warning" OFF)
option(QUARTET_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

set(apps ${QUARTET_APPS})
if(apps STREQUAL "all")
  set(apps ${all_apps})
endif()
foreach(app IN LISTS apps)
  if(NOT app IN_LIST all_apps)
    message(FATAL_ERROR "QUARTET_APPS names '${app}', which is not one of: ${all_apps}")
  endif()
endforeach()

include(cmake/compiler.cmake)
include(cmake/kokkos.cmake)
include(cmake/dependencies.cmake)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_subdirectory(common)
foreach(app IN LISTS apps)
  add_subdirectory(apps/${app})
endforeach()
add_subdirectory(driver)
add_subdirectory(benchmarks)
add_custom_target(programs DEPENDS ${apps} quartet)
include(cmake/install.cmake)
include(cmake/package.cmake)

if(QUARTET_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

message(STATUS "Quartet ${PROJECT_VERSION}: ${apps}")
message(STATUS "  Kokkos ${Kokkos_VERSION} (${Kokkos_DEVICES}) from ${Kokkos_DIR}")
message(STATUS "  ${CMAKE_BUILD_TYPE}, CPU target '${QUARTET_CPU_TARGET}', MPI ${QUARTET_ENABLE_MPI}")
