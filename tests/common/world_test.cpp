#include "common/kokkos_ext/runtime.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

TEST(World, Reduces) {
  const int size = world().size();
  EXPECT_EQ(world().reduce(Reduction::sum, world().rank() + 1), size * (size + 1) / 2);
  EXPECT_EQ(world().reduce(Reduction::max, world().rank()), size - 1);
  EXPECT_EQ(world().reduce(Reduction::min, world().rank(), Among::ranks_on_node), 0);
}

TEST(World, AFailureOnOneRankReachesAll) {
  const auto failing_last = [](const auto& exception) {
    return error_of([&] {
      world().together([&] {
        if (world().rank() == world().size() - 1) throw exception;
      });
    });
  };
  EXPECT_EQ(failing_last(bad_input("the last")), "2: the last");
  EXPECT_EQ(failing_last(std::bad_alloc()), "3: out of memory");
}

TEST(World, HostChunksCoverTheRangeAndPassErrorsOn) {
  world();
  std::vector<int> visits(101);
  for_host_chunks("test", 101, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) ++visits[i];
  });
  EXPECT_THAT(visits, ::testing::Each(1));
  const auto fail = [](Index begin, Index /*end*/) { throw bad_input(std::to_string(begin)); };
  EXPECT_EQ(error_of([&] { for_host_chunks("test", 101, fail); }), "2: 0");
}

}  // namespace
}  // namespace quartet::testing
