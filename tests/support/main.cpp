#include <cstdio>
#include <cstdlib>
#include <optional>

#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/vendor.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

std::optional<World> running_world;
std::optional<Runtime> running_kokkos;

}  // namespace

bool has_device() { return built_spaces().back().on_device; }

Space serial_space() { return built_spaces().front(); }
Space host_space() { return built_spaces().end()[has_device() ? -2 : -1]; }

void skip_all_without_gpu() {
  if (!has_device() || gpu_count() > 0) return;
  std::puts("Skipped: in a CUDA build these tests need a GPU.");
  constexpr int skipped = 77;  // SKIP_RETURN_CODE in CTest
  std::exit(skipped);
}

const World& world() {
  if (!running_world) {
    skip_all_without_gpu();
    running_world.emplace();
    // The idle threads of Kokkos::Threads spin, so each kernel would take milliseconds on a core
    // that two threads share, as those of a rank do in the tests.
    const int threads = host_space().name == "threads" && running_world->size() > 1 ? 1 : 2;
    running_kokkos.emplace(*running_world, serial_space(), threads, std::vector<std::string>{});
  }
  return *running_world;
}

}  // namespace quartet::testing

int main(int argc, char** argv) {
  ::testing::InitGoogleMock(&argc, argv);
  const int status = RUN_ALL_TESTS();
  quartet::testing::running_kokkos.reset();
  quartet::testing::running_world.reset();
  return status;
}
