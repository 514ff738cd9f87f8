# Each folder is one layer and one target. A layer may use only those before it, which
# tests/common/layers_test.sh checks.
set(layers base record machine mpi kokkos_ext simd grid harness)
set(common_layers ${layers} PARENT_SCOPE)

# quartet_add_library(<target> SOURCES <files> [KOKKOS_SOURCES <files that include Kokkos>]
#                     [LIBRARIES <targets>] [KOKKOS_LIBRARIES <targets built on Kokkos>])
# Only KOKKOS_SOURCES get Kokkos's flags, so only those go to a GPU compiler.
function(quartet_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;KOKKOS_SOURCES;LIBRARIES;KOKKOS_LIBRARIES")
  add_library(${target} STATIC ${arg_SOURCES})
  target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})
  if(arg_KOKKOS_SOURCES)
    add_library(${target}_kokkos OBJECT ${arg_KOKKOS_SOURCES})
    target_link_libraries(${target}_kokkos PRIVATE ${arg_LIBRARIES} Kokkos::kokkos ${arg_KOKKOS_LIBRARIES})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_kokkos>)
    foreach(library Kokkos::kokkos ${arg_KOKKOS_LIBRARIES})
      target_link_libraries(${target} INTERFACE $<LINK_ONLY:${library}>)
    endforeach()
  endif()
endfunction()

# quartet_add_app(<name> VARIANTS <files> <arguments of quartet_add_library>)
# makes the program <name> from main.cpp, and the library <name>_parts for its tests. Each file of
# VARIANTS, such as variants/tuned.cpp, defines a function such as tuned_variant(). The app's
# variants() returns them in this order, so the baseline comes first.
function(quartet_add_app name)
  cmake_parse_arguments(PARSE_ARGV 1 app "" "" "VARIANTS;SOURCES;KOKKOS_SOURCES;LIBRARIES;KOKKOS_LIBRARIES")
  if(app_VARIANTS)
    list(TRANSFORM app_VARIANTS REPLACE "^.*/(.*)\\.cpp$" "\\1_variant()" OUTPUT_VARIABLE calls)
    list(JOIN calls ", " calls)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/harness/variants.cpp.in variants.cpp @ONLY)
    list(APPEND app_SOURCES ${CMAKE_CURRENT_BINARY_DIR}/variants.cpp)
  endif()
  quartet_add_library(${name}_parts
    SOURCES ${app_SOURCES}
    KOKKOS_SOURCES ${app_VARIANTS} ${app_KOKKOS_SOURCES}
    LIBRARIES quartet_harness ${app_LIBRARIES}
    KOKKOS_LIBRARIES ${app_KOKKOS_LIBRARIES})
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_parts)
endfunction()

foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
