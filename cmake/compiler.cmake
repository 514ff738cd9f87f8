# Flags for all of Quartet's code, so that baselines and tuned variants are compiled alike.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(cpu_option -mcpu)
set(portable_cpu "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(cpu_option -march)
  set(portable_cpu x86-64-v3)
endif()
set(cpu_target "${QUARTET_CPU_TARGET}")
if(cpu_target STREQUAL "portable")
  set(cpu_target "${portable_cpu}")
endif()
if(cpu_target MATCHES "^x86-64-v[234]$")
  # On an older CPU the loader then gives a message, in place of an illegal instruction.
  add_link_options(LINKER:-z,${cpu_target})
endif()

# gcc fuses multiplies with adds across statements by default; this makes clang do the same.
set(code_flags -ffp-contract=fast)
if(cpu_target)
  list(APPEND code_flags ${cpu_option}=${cpu_target})
endif()
if(QUARTET_SANITIZE)
  set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
  list(APPEND code_flags ${sanitizer_flags})
  add_link_options(${sanitizer_flags})
  # Kokkos checks the indices of Views in its headers, so this works with any build of its library.
  # The empty value agrees with that of a Kokkos that defines the macro itself.
  add_compile_definitions(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK=)
endif()

add_compile_options(${code_flags} -Wall -Wextra -Wshadow)
if(QUARTET_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
