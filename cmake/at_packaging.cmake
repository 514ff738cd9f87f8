# cpack runs this before it makes each package.

if(CPACK_QUARTET_FLAGS MATCHES "-m(arch|cpu)=native")
  message(FATAL_ERROR "This build is for this machine's CPU, and would crash on others. Use "
                      "./quickstart.sh package, or configure with -DQUARTET_CPU_TARGET=portable.")
endif()
if(CPACK_QUARTET_KOKKOS_FLAGS MATCHES "-m(arch|cpu)=[^;>]+")
  message(FATAL_ERROR "This build's Kokkos overrules QUARTET_CPU_TARGET with ${CMAKE_MATCH_0}. "
                      "A package needs a Kokkos that was built for no particular CPU.")
endif()

# dpkg-shlibdeps finds MPI's library, but not the launcher that quartet scale starts.
if(CPACK_GENERATOR STREQUAL "DEB" AND CPACK_QUARTET_LAUNCHER)
  execute_process(COMMAND dpkg-query --search ${CPACK_QUARTET_LAUNCHER} OUTPUT_VARIABLE owner
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" owner ${owner})
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${CPACK_DEBIAN_PACKAGE_DEPENDS} ${owner})
endif()
