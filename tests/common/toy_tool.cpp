// A user's Kokkos tool, which prints each allocation.
#include <cstdint>
#include <cstdio>

struct SpaceHandle {
  char name[64];
};

extern "C" void kokkosp_allocate_data(SpaceHandle /*space*/, const char* label,
                                      const void* /*data*/, std::uint64_t /*bytes*/) {
  std::printf("tool saw %s\n", label);
}
