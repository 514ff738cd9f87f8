#include "common/harness/tuning_grid.hpp"

#include <gmock/gmock.h>

namespace quartet {
namespace {

using ::testing::ElementsAre;

struct Tuning {
  std::optional<Index> depth;
  std::optional<Index> block;
};

std::vector<std::string> flags_from(const Tuning& users_choices) {
  TuningGrid<Tuning> grid(users_choices);
  grid.vary("--depth", &Tuning::depth, {1, 2}).vary("--block", &Tuning::block, {8, 16});
  std::vector<std::string> flags;
  for (const auto& point : grid.points()) flags.push_back(point.flags);
  return flags;
}

TEST(TuningGrid, HoldsEveryCombinationAndTheDefaults) {
  EXPECT_THAT(flags_from({}), ElementsAre("--depth 1 --block 8", "--depth 1 --block 16",
                                          "--depth 2 --block 8", "--depth 2 --block 16", ""));
  EXPECT_TRUE(TuningGrid<Tuning>({}).points().empty());
}

TEST(TuningGrid, KeepsWhatTheUserChose) {
  EXPECT_THAT(flags_from({5, {}}),
              ElementsAre("--depth 5 --block 8", "--depth 5 --block 16", "--depth 5"));
}

}  // namespace
}  // namespace quartet
