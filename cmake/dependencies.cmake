find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(xsimd REQUIRED)
# Debian's package asks for xtl, which only xsimd's complex numbers use.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "" INTERFACE_COMPILE_DEFINITIONS "")

# hwloc installs no CMake package. CMAKE_PREFIX_PATH names one in an unusual place.
find_path(HWLOC_INCLUDE_DIR hwloc.h REQUIRED)
find_library(HWLOC_LIBRARY hwloc REQUIRED)
add_library(hwloc::hwloc UNKNOWN IMPORTED)
set_target_properties(hwloc::hwloc PROPERTIES
  IMPORTED_LOCATION ${HWLOC_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${HWLOC_INCLUDE_DIR})

if(QUARTET_ENABLE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
  if(NOT MPI_FOUND)
    message(FATAL_ERROR "MPI was not found. Install one, or set QUARTET_ENABLE_MPI=OFF.")
  endif()
endif()
if(QUARTET_BUILD_TESTS)
  find_package(GTest CONFIG REQUIRED)
endif()
