# CPack's settings. What must wait until a package is asked for is in at_packaging.cmake.

set(CPACK_PACKAGE_NAME quartet)
set(CPACK_PACKAGE_CONTACT "The Quartet contributors")
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|results|\\.deps|\\.git)(/|$)")

set(packaged_cpu ${cpu_target})
if(NOT packaged_cpu)
  set(packaged_cpu ${CMAKE_SYSTEM_PROCESSOR})
endif()
list(JOIN apps ", " packaged_apps)
set(CPACK_PACKAGE_FILE_NAME quartet-${PROJECT_VERSION}-${packaged_cpu})
set(CPACK_PACKAGE_DESCRIPTION "It holds ${packaged_apps} and quartet,\ncompiled for ${packaged_cpu}.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/at_packaging.cmake)
set(CPACK_QUARTET_FLAGS "${CMAKE_CXX_FLAGS};${code_flags}")
get_target_property(CPACK_QUARTET_KOKKOS_FLAGS Kokkos::kokkoscore INTERFACE_COMPILE_OPTIONS)
if(QUARTET_ENABLE_MPI)
  file(REAL_PATH ${MPIEXEC_EXECUTABLE} CPACK_QUARTET_LAUNCHER)
endif()
include(CPack)
