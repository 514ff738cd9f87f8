# What `cmake --install` puts in place. The programs share a folder, which is where quartet looks.

set(CMAKE_INSTALL_DOCDIR share/doc/quartet CACHE PATH "Where the manual is installed")
include(GNUInstallDirs)

# A shared Kokkos or MPI is found where it was at the build, with no module loaded.
set_target_properties(${apps} quartet PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${apps} quartet)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
