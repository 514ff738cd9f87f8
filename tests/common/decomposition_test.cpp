#include "common/grid/decomposition.hpp"

#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Decomposition, PartsTileEachAxisNearlyEvenly) {
  Dice dice(2);
  for (int trial = 0; trial < 500; ++trial) {
    Decomposition grid;
    grid.procs[1] = dice.between(1, 9);
    grid.size[1] = dice.between(grid.procs[1], 700);
    grid.grain = dice.between(1, 4);
    EXPECT_EQ(grid.begin(1, 0), 0);
    for (Index part = 0; part < grid.procs[1]; ++part) {
      const Index begin = grid.begin(1, part);
      const Index end = grid.begin(1, part + 1);
      const double even = static_cast<double>(grid.size[1]) / static_cast<double>(grid.procs[1]);
      EXPECT_GT(end, begin);
      EXPECT_LE(static_cast<double>(end - begin), 1.07 * even + 1);
      EXPECT_EQ(grid.part_holding(1, begin), part);
      EXPECT_EQ(grid.part_holding(1, end - 1), part);
    }
  }
}

TEST(Decomposition, ChoosesCheapCutsThatFit) {
  EXPECT_THAT(choose_procs({64, 64, 64}, 2, {}), ElementsAre(1, 1, 2));
  EXPECT_THAT(choose_procs({64, 64, 64}, 4, {}), ElementsAre(1, 2, 2));
  EXPECT_THAT(choose_procs({64, 64, 64}, 512, {}), ElementsAre(4, 8, 16));
  EXPECT_THAT(choose_procs({64, 2, 2}, 7, {}), ElementsAre(7, 1, 1));
  EXPECT_THAT(error_of([] { choose_procs({2, 2, 2}, 3, {}); }), HasSubstr("no grid of 3 ranks"));
  EXPECT_THAT(error_of([] { choose_procs({9, 9, 9}, 3, Index3{2, 1, 1}); }), HasSubstr("needs 2"));
  EXPECT_THAT(error_of([] { choose_procs({2, 9, 9}, 3, Index3{3, 1, 1}); }), HasSubstr("leaves"));
}

TEST(Decomposition, ImagesReflectAndWrap) {
  std::vector<Index> signed_cells;
  for (Index cell = -4; cell < 6; ++cell) {
    const Image image = image_of(cell, 2, Boundary::dirichlet);
    signed_cells.push_back((image.mirrored ? -1 : 1) * (image.cell + 1));
  }
  EXPECT_THAT(signed_cells, ElementsAre(1, 2, -2, -1, 1, 2, -2, -1, 1, 2));
  EXPECT_EQ(image_of(-1, 5, Boundary::periodic).cell, 4);
  EXPECT_EQ(image_of(11, 5, Boundary::periodic).cell, 1);
}

}  // namespace
}  // namespace quartet::testing
