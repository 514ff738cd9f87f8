# Debian's cross-compiler for 64-bit Arm, with the libraries that unpack_arm_libraries.sh provides.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

cmake_path(SET libraries NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/arm-libraries/usr)
set(sysroot /usr/aarch64-linux-gnu)
list(APPEND CMAKE_PREFIX_PATH ${libraries} ${sysroot})
# hwloc loads libudev from the same folder. An RPATH reaches that far, and the default RUNPATH does not.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--disable-new-dtags)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${sysroot})
