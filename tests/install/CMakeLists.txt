set(ranks 1)
if(QUARTET_ENABLE_MPI)
  set(ranks 2)
endif()
if(NOT "CUDA" IN_LIST Kokkos_DEVICES AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME install_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh
                                     ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${ranks} ${apps})
  set_tests_properties(install_test PROPERTIES ENVIRONMENT "${lone_environment}" TIMEOUT 600)
endif()

if(QUARTET_CPU_TARGET STREQUAL "native")
  add_test(NAME native_package_is_refused
           COMMAND ${CMAKE_CPACK_COMMAND} --config ${PROJECT_BINARY_DIR}/CPackConfig.cmake -G TGZ)
  set_tests_properties(native_package_is_refused PROPERTIES
    PASS_REGULAR_EXPRESSION "for this machine's CPU" FAIL_REGULAR_EXPRESSION "generated")
endif()
