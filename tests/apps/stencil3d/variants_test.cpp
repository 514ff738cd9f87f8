#include <cmath>
#include <numeric>

#include "common/kokkos_ext/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/stencil3d/harness.hpp"
#include "tests/apps/stencil3d/test_solvers.hpp"

namespace quartet::stencil3d {
namespace {

using testing::Dice;
using testing::world;

struct Way {
  Config config;
  Tuning tuning{};
  Variant::Planner plan = plan_of;
};

void add_team_ways(const Case& given, const Config& config, Dice& dice, std::vector<Way>& ways) {
  using launch::Mapping;
  const Options& options = given.options;
  const bool has_every_choice = options.equation == Equation::heat
                                    ? options.order == 2 && given.precision == Precision::float64
                                    : options.order == 8 && given.precision == Precision::float32;
  for (const Mapping mapping :
       {Mapping::direct, Mapping::unchecked, Mapping::strided, Mapping::flat}) {
    if (mapping != Mapping::direct && !has_every_choice) continue;
    for (const bool scratch : {false, true}) {
      Tuning tuning;
      tuning.mapping = mapping;
      tuning.scratch = scratch;
      Index3& tile =
          tuning.tile.emplace(Index3{dice.between(1, 12), dice.between(1, 6), dice.between(1, 3)});
      if (mapping == Mapping::strided || mapping == Mapping::flat)
        tile[0] += 18;  // more cells than threads
      for (int axis = 0; axis < 3 && mapping == Mapping::unchecked; ++axis) {
        const bool is_cut = (*options.procs)[axis] > 1;
        tile[axis] = is_cut ? 1 : std::gcd(tile[axis], (*options.size)[axis]);
      }
      if (config.space.on_device && has_every_choice) {
        tuning.launch_bounds = static_cast<LaunchBounds>(dice.between(0, 3));
      }
      ways.push_back({config, tuning});
    }
  }
}

Tuning random_streaming(const Case& given, Dice& dice) {
  const bool single = given.options.equation == Equation::wave || given.options.order > 4;
  Tuning tuning;
  tuning.depth = dice.between(1, single ? 1 : 8 / given.options.order);
  tuning.block = dice.between(1, 20);
  return tuning;
}

/// Every variant in every space, at every width and mapping, with random blocks.
std::vector<Way> ways_to_solve(const Case& given, Dice& dice) {
  std::vector<Way> ways;
  for (const Space& space : built_spaces()) {
    const int threads = space.is_serial() ? 1 : host_threads();
    const auto config = [&](const char* variant, int bits) {
      return Config{variant, space, given.precision, bits, threads, threads};
    };
    ways.push_back({config("native", 0), {}});
    ways.push_back({config("mdrange", 0), {}});
    ways.push_back({config("hierarchical", 0), {}});
    ways.push_back({config("tuned", simd::widest_bits), {}});
    add_team_ways(given, config("team", 0), dice, ways);
    if (space.on_device) {
      ways.push_back({config("tuned", 0), random_streaming(given, dice)});
      continue;
    }
    ways.push_back({config("plain", 0), {}});
    for (const int bits : simd::built_widths()) {
      Way& way = ways.emplace_back(Way{config("tuned", bits), {}});
      way.tuning.depth = dice.between(1, 6);
      way.tuning.block = dice.between(1, 12);
      way.tuning.band = dice.between(1, 30);
      way.config.threads = static_cast<int>(dice.between(1, 6));  // only decides the tasks
    }
  }
  ways.push_back({{"stream", testing::host_space(), given.precision},
                  random_streaming(given, dice),
                  plan_stream_on_host});
  return ways;
}

std::string name_of_way(const Way& way) {
  return way.config.variant + " on " + way.config.space.name + " at " +
         std::to_string(way.config.simd_bits) + " bits";
}

double largest_difference(const Values& a, const Values& b) {
  double largest = 0;
  for (std::size_t i = 0; i < b.size(); ++i) {
    const double difference = std::abs(a.at(i) - b[i]);
    if (!(difference <= largest)) largest = difference;
    if (std::isnan(largest)) break;
  }
  return largest;
}

/// Each equation, order, boundary and precision in turn, with the rest at random.
Case case_number(int number, Dice& dice) {
  Case made = Case::random(dice);
  made.options.equation = static_cast<Equation>(number % 2);
  made.options.order = 2 + number / 2 % 4 * 2;
  made.options.boundary = static_cast<Boundary>(number / 8 % 2);
  made.precision = static_cast<Precision>(number / 16 % 2);
  return made;
}

TEST(Variants, MatchTheExactSolution) {
  const testing::Scratch folder(&world());
  Dice dice(10 + world().size());
  for (int number = 0; number < 64; ++number) {
    const Case given = case_number(number, dice);
    const Problem problem = given.problem(folder);
    for (const Way& way : ways_to_solve(given, dice)) {
      EXPECT_TRUE(solve(way.plan(problem, way.config, way.tuning)).passed())
          << given.description() << ", " << name_of_way(way);
    }
  }
}

TEST(Variants, MatchIndependentLoopsOnRandomFieldsAndSpeeds) {
  const testing::Scratch folder(&world());
  Dice dice(20 + world().size());
  for (int number = 0; number < 32; ++number) {
    Case given = case_number(number, dice);
    given.options.output_path = folder.path("output");
    given.randomise_initial(dice);
    if (given.options.equation == Equation::wave) given.randomise_velocity(dice);
    const Problem problem = given.problem(folder);
    const Values expected = solve_by_hand(given);
    const double l2 =
        std::sqrt(std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.0));
    const double tolerance = given.precision == Precision::float64 ? 1e-13 : 5e-5;

    for (const Way& way : ways_to_solve(given, dice)) {
      SCOPED_TRACE(given.description() + ", " + name_of_way(way));
      const Verdict verdict = solve(way.plan(problem, way.config, way.tuning), true);
      for (const Check& check : verdict.checks)
        EXPECT_LE(check.error, check.tolerance) << check.name;
      EXPECT_NEAR(std::get<double>(verdict.result.at(0).second), l2, tolerance * (1 + l2));
      const Values found = with_real(given.precision, [&](auto zero) {
        return testing::from_bytes<decltype(zero)>(folder.read("output"));
      });
      EXPECT_LE(largest_difference(found, expected), tolerance);
    }
  }
}

TEST(Variants, TunedIsRightWithDeepTimeBlocksOnManyTasks) {
  const testing::Scratch folder(&world());
  Dice dice(30 + world().size());
  for (int number = 0; number < 32; ++number) {
    Case given = case_number(number, dice);
    given.options.size = {dice.between(4, 40), dice.between(128, 200), dice.between(128, 200)};
    given.options.steps = dice.between(5, 17);
    const Problem problem = given.problem(folder);
    const Config config{"tuned", testing::host_space(), given.precision, simd::widest_bits,
                        static_cast<int>(dice.between(2, 9))};
    Tuning tuning;
    tuning.depth = dice.between(3, 6);
    const Plan plan = plan_of(problem, config, tuning);
    EXPECT_TRUE(solve(plan).passed()) << given.description();
  }
}

TEST(Variants, TunedTurnsPlatesAndRodsAndIsRightOnThem) {
  const testing::Scratch folder(&world());
  Dice dice(50 + world().size());
  for (int number = 0; number < 64; ++number) {
    Case given = case_number(number, dice);
    const int length = static_cast<int>(dice.between(0, 2));
    Index3& size = given.options.size.emplace();
    size[length] = dice.between(300, 350) * world().size();
    size[(length + 1) % 3] = dice.between(1, 3);
    size[(length + 2) % 3] = number < 32 ? dice.between(1, 3) : dice.between(5, 7);
    given.options.procs.reset();
    const Problem problem = given.problem(folder);
    const Plan plan = plan_of(problem,
                              {"tuned", testing::host_space(), given.precision, simd::widest_bits,
                               static_cast<int>(dice.between(1, 9))},
                              {});
    const std::string storage = std::get<std::string>(plan.tuning.at(4).second);
    if (simd::widest_bits == 512) {
      EXPECT_EQ(storage[0], "xyz"[length]) << given.description();
    }
    EXPECT_TRUE(solve(plan).passed()) << given.description() << ", stored as " << storage;
  }
}

TEST(Variants, TunedSharesOnePencilAmongThreads) {
  const testing::Scratch folder(&world());
  Dice dice(60);
  for (int number = 0; number < 32; ++number) {
    Case given = case_number(number, dice);
    given.options.size = {Index{40'003} * world().size(), 2, 2};
    given.options.procs.reset();
    const Problem problem = given.problem(folder);
    Tuning tuning;
    tuning.depth = 1;
    const Plan plan = plan_of(
        problem, {"tuned", testing::host_space(), given.precision, simd::widest_bits, 3}, tuning);
    EXPECT_EQ(std::get<Index3>(plan.tuning.at(3).second), (Index3{3, 1, 1}));
    EXPECT_TRUE(solve(plan).passed()) << given.description();
  }
}

TEST(Variants, TheGpuKernelIsRightOnManyTilesAtEveryDepth) {
  const testing::Scratch folder(&world());
  Dice dice(40 + world().size());
  for (int number = 0; number < 48; ++number) {
    Case given = case_number(number < 32 ? number : number % 4 * 8, dice);
    given.options.size = {dice.between(52, 100), dice.between(52, 100), dice.between(4, 12)};
    const Problem problem = given.problem(folder);
    const Tuning tuning = random_streaming(given, dice);
    const Config config{"tuned", built_spaces().back(), given.precision};
    const auto plan = testing::has_device() ? plan_of : plan_stream_on_host;
    EXPECT_TRUE(solve(plan(problem, config, tuning)).passed()) << given.description();
  }
}

TEST(Variants, TunedNeedsLittleMoreMemoryThanTheFields) {
  const testing::Scratch folder(&world());
  Dice dice(7);
  for (int number = 0; number < 32; ++number) {
    Case given = case_number(number, dice);
    given.options.size = {384, 384, Index{384} * world().size()};
    given.options.procs = {1, 1, world().size()};
    given.options.steps = 32;
    const Problem problem = given.problem(folder);
    const Plan plan = plan_of(
        problem, {"tuned", testing::host_space(), given.precision, simd::widest_bits, 2, 2}, {});
    const double fields =
        384. * 384 * 384 * bytes_of(given.precision) * problem.scheme.field_count();
    if (world().size() == 1) {
      EXPECT_LE(plan.bytes, 1.25 * fields) << given.description();
    }
    EXPECT_GT(std::get<Index>(plan.tuning.at(0).second), 1) << "blocking in time is lost";
  }
}

}  // namespace
}  // namespace quartet::stencil3d
