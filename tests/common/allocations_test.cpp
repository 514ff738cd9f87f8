#include "common/kokkos_ext/allocations.hpp"

#include <thread>
#include <vector>

#include "tests/support/support.hpp"

namespace quartet::allocations {
namespace {

TEST(Allocations, OneThreadsPeakIsExact) {
  testing::Dice dice(1);
  for (int trial = 0; trial < 20; ++trial) {
    restart_peak();
    std::vector<Index> blocks;
    Index held = 0;
    Index most_held = 0;
    for (int step = 0; step < 200 || !blocks.empty(); ++step) {
      if (step < 200 && (blocks.empty() || dice.between(0, 1) == 0)) {
        blocks.push_back(dice.between(0, dice.one_of<Index>({40, 1000})));
        note_allocated(blocks.back());
        held += blocks.back();
        most_held = std::max(most_held, held);
      } else {
        note_freed(blocks.back());
        held -= blocks.back();
        blocks.pop_back();
      }
    }
    EXPECT_EQ(peak_bytes(), most_held);
  }
}

TEST(Allocations, ThreadsThatHaveEndedStillCount) {
  restart_peak();
  const Index before = count();
  std::vector<std::thread> threads(3);
  for (std::thread& thread : threads) {
    thread = std::thread([] {
      for (int i = 0; i < 1000; ++i) {
        note_allocated(32);
        note_freed(32);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(count() - before, 3000);
  EXPECT_EQ(peak_bytes(), 3 * 32);
}

}  // namespace
}  // namespace quartet::allocations
