#include <optional>

#include "common/runtime/runtime.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

std::optional<World> running_world;
std::optional<Runtime> running_kokkos;

}  // namespace

const World& world() {
  if (!running_world) {
    running_world.emplace();
    running_kokkos.emplace(2, std::vector<std::string>{});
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
