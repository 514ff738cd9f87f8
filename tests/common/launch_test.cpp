#include "common/kokkos_ext/launch/launch.hpp"

#include <limits>

#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "tests/support/support.hpp"

namespace quartet::launch {
namespace {

using testing::Dice;
using ::testing::Each;
using testing::error_of;
using ::testing::HasSubstr;

template <class View>
std::vector<int> values_of(const View& view) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  return {host.data(), host.data() + host.size()};
}

/// Runs the test in every built space.
class Launch : public ::testing::TestWithParam<Space> {
 protected:
  void SetUp() override {  // NOLINT(readability-identifier-naming)
    testing::world();
  }
};

INSTANTIATE_TEST_SUITE_P(Spaces, Launch, ::testing::ValuesIn(built_spaces()),
                         [](const auto& test) { return test.param.name; });

Tiles random_tiles(Mapping mapping, Dice& dice) {
  const auto up_to = [&](int most) { return static_cast<int>(dice.between(1, most)); };
  const int dimensions = up_to(3);
  const auto triple = [&](int most) {
    return Int3{up_to(most), dimensions > 1 ? up_to(most) : 1, dimensions > 2 ? up_to(most) : 1};
  };
  const Int3 tile = triple(8);
  const Int3 extent = triple(mapping == Mapping::unchecked ? 4 : 30);
  const Int3 unit = mapping == Mapping::unchecked ? tile : Int3{};
  const bool loops = mapping == Mapping::strided || mapping == Mapping::flat;
  return {
      {extent.x * unit.x, extent.y * unit.y, extent.z * unit.z}, tile, {loops ? triple(6) : tile}};
}

/// Adds 1 for a visit whose tile number and local index agree with its global index, else 100.
struct CountVisits {
  Tiles tiles;
  int* visits;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    tile.for_each([&](const Cell& cell) {
      const Long3& at = cell.global;
      const Int3& size = tiles.tile;
      const bool agrees = at.x / size.x == tile.number.x && at.x % size.x == cell.local.x &&
                          at.y / size.y == tile.number.y && at.y % size.y == cell.local.y &&
                          at.z / size.z == tile.number.z && at.z % size.z == cell.local.z &&
                          at.x < tiles.extent.x && at.y < tiles.extent.y && at.z < tiles.extent.z;
      const Index index = agrees ? at.x + tiles.extent.x * (at.y + tiles.extent.y * at.z) : 0;
      Kokkos::atomic_add(&visits[index], agrees ? 1 : 100);
    });
  }
};

TEST_P(Launch, EachMappingVisitsEachIndexOnce) {
  Dice dice(12);
  for (int trial = 0; trial < 400; ++trial) {
    const auto mapping = static_cast<Mapping>(trial % 4);
    const Tiles tiles = random_tiles(mapping, dice);
    with_space(GetParam(), [&](auto exec) {
      const auto visits = allocate_array<int>("visits", tiles.extent.product(), exec);
      with_mapping(mapping, [&](auto how) {
        for_tiles<decltype(how)::value>("count", exec, tiles, CountVisits{tiles, visits.data()});
      });
      EXPECT_THAT(values_of(visits), Each(1)) << "trial " << trial;
    });
  }
}

struct SumOfPositions {
  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile, Index& sum) const {
    tile.for_each([&](const Cell& cell) { sum += cell.global.x + cell.global.y + cell.global.z; });
  }
};

TEST_P(Launch, ReducesOverTilesAndAnEmptyRangeLaunchesNothing) {
  with_space(GetParam(), [](auto exec) {
    const auto sum_over = [&](const Long3& extent) {
      Index sum = -1;
      reduce_tiles<Mapping::strided>("sum", exec, {extent, {9, 5, 3}, {{8, 4}}}, SumOfPositions{},
                                     Kokkos::Sum<Index>(sum));
      return sum;
    };
    EXPECT_EQ(sum_over({31, 11, 7}), 31 * 11 * 7 * (15 + 5 + 3));
    EXPECT_EQ(sum_over({31, 0, 7}), 0);
    const Tiles empty{{0, 5}, {4, 4}, {{4, 4}}};
    for_tiles<Mapping::direct>("none", exec, empty,
                               CountVisits{empty, nullptr});  // a visit would crash
  });
}

/// Each thread keeps one value to itself, and reads the opposite thread's through scratch.
struct Reverse {
  int* results;

  template <class Team>
  QUARTET_INLINE void operator()(Team& team) const {
    const int count = team.threads().product();
    const int first = count * (team.number().x + 3 * (team.number().y + 2 * team.number().z));
    int* const shared = team.template scratch<int>(count);
    auto kept = team.template per_thread<int>();
    team.for_each_thread([&](const Thread& thread) {
      kept[thread] += first + thread.rank;
      shared[thread.rank] = thread.at.x + 8 * (thread.at.y + 4 * thread.at.z);
    });
    team.barrier();
    const int largest = team.template reduce<Kokkos::Max<int>>(
        [&](const Thread& thread, int& most) { most = kept[thread] > most ? kept[thread] : most; });
    team.for_each_thread([&](const Thread& thread) {
      results[first + thread.rank] =
          kept[thread] + shared[count - 1 - thread.rank] == largest ? 1 : 0;
    });
  }
};

TEST_P(Launch, ScratchAndPerThreadStateCrossBarriers) {
  with_space(GetParam(), [](auto exec) {
    const Teams teams{{3, 2, 2}, {{8, 4, 3}, bytes_for<int>(96), bytes_for<int>()}};
    const auto results = allocate_array<int>("results", 12 * 96, exec);
    for_teams<Kokkos::LaunchBounds<128, 1>>("reverse", exec, teams, Reverse{results.data()});
    EXPECT_THAT(values_of(results), Each(1));
  });
}

TEST(LaunchShape, RefusesWhatCannotBeLaunched) {
  const auto refusal = [](const Tiles& tiles, Mapping mapping) {
    return error_of([&] { require_valid(tiles, mapping); });
  };
  EXPECT_EQ(refusal({{8, 12}, {4, 4}, {{4, 4}}}, Mapping::unchecked), "");
  EXPECT_THAT(refusal({{8, 13}, {4, 4}, {{4, 4}}}, Mapping::unchecked), HasSubstr("divide"));
  EXPECT_THAT(refusal({{8, 12}, {4, 4}, {{4, 2}}}, Mapping::direct),
              HasSubstr("a thread for each"));
  EXPECT_THAT(refusal({{8, 12}, {4, 0}, {{4, 2}}}, Mapping::flat), HasSubstr("a tile cannot"));
  EXPECT_THAT(refusal({{8}, {4}, {{1025}}}, Mapping::flat), HasSubstr("threads"));
  EXPECT_THAT(refusal({{8}, {4}, {{4}, 1 << 20}}, Mapping::flat), HasSubstr("scratch"));
  EXPECT_THAT(refusal({{1 << 20, 1 << 20}, {4}, {{4}}}, Mapping::flat), HasSubstr("teams"));
}

TEST(LaunchShape, DivisorsAreExact) {
  constexpr int most = std::numeric_limits<int>::max();
  Dice dice(13);
  for (int trial = 0; trial < 20000; ++trial) {
    const auto divisor = static_cast<int>(dice.between(1, most >> dice.between(0, 30)));
    const int last_multiple = most / divisor * divisor;
    for (const int number : {0, divisor - 1, divisor, last_multiple - 1, last_multiple, most}) {
      ASSERT_EQ(Divisor(divisor).quotient_of(number), number / divisor) << divisor;
    }
  }
}

}  // namespace
}  // namespace quartet::launch
