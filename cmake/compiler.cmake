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

# gcc fuses multiplies with adds across statements by default; this makes clang do the same.
set(code_flags -ffp-contract=fast)
if(QUARTET_CPU_TARGET AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND code_flags -march=${QUARTET_CPU_TARGET})
elseif(QUARTET_CPU_TARGET)
  list(APPEND code_flags -mcpu=${QUARTET_CPU_TARGET})
endif()
if(QUARTET_SANITIZE)
  set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
  list(APPEND code_flags ${sanitizer_flags})
  add_link_options(${sanitizer_flags})
endif()

add_compile_options(${code_flags} -Wall -Wextra -Wshadow)
if(QUARTET_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
