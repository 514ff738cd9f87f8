// Both variants, in this process and on all its ranks, agree.
#include "apps/eemumu/results.hpp"
#include "tests/apps/eemumu/samples.hpp"
#include "tests/apps/eemumu/solving.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::eemumu {
namespace {

using ::testing::IsEmpty;
using testing::world;

double result(const Verdict& verdict, const char* name) {
  return property_named<double>(verdict.result, name);
}

Options random_options(testing::Dice& dice) {
  Options options;
  options.events = dice.between(1, dice.one_of<Index>({3, 300, 20000}));
  options.energy = dice.one_of<double>({1500, dice.real(85, 120), std::pow(10, dice.real(-3, 7))});
  options.phase_space = dice.one_of<PhaseSpace>({PhaseSpace::rambo, PhaseSpace::two_body});
  options.seed = dice.between(0, 1 << 30) << dice.between(0, 32);
  options.common = dice.between(0, 3) == 0;
  options.batch = *options.events / dice.between(1, 5) + 1;
  return options;
}

/// The mean from one scalar tile after another, on one thread and rank.
double plain_mean(const Options& options) {
  const Problem problem(options, Settings{}, world());
  const auto stages = std::get<Stages<double>>(stages_of(0));
  Tile<double> tile(stages, problem.source.phase_space);
  double sum = 0;
  for (auto job = problem.job<double>(0); job.first_event < problem.events; ++job.first_event) {
    sum += tile.fill(job, 1).values[0];
  }
  return sum / static_cast<double>(problem.events);
}

TEST(Variants, AllWaysToRunGiveTheSameEvents) {
  testing::Dice dice(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Options options = random_options(dice);
    const double mean = plain_mean(options);
    for (const char* variant : {"staged", "tuned"}) {
      for (const bool as_gpu : {false, true}) {
        SCOPED_TRACE(fmt::format("trial {}, {}, as GPU {}", trial, variant, as_gpu));
        const auto precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
        Method method =
            method_of(variant, precision, dice.one_of(simd::built_widths()),
                      dice.one_of<Space>({testing::serial_space(), testing::host_space()}));
        method.page = dice.one_of<std::optional<Index>>({std::nullopt, 1, 7, 32, 1000});
        const Verdict verdict = solve(options, method, as_gpu);
        EXPECT_THAT(failures(verdict), IsEmpty());
        EXPECT_NEAR(result(verdict, "mean") / mean, 1,
                    precision == Precision::float64 ? 1e-12 : 1e-4);
      }
    }
  }
}

TEST(Variants, TheLongestScanHasASampleOfEachEnergy) {
  Options options;
  options.events = 5;
  options.scan.assign(most_scan_points, 91);
  EXPECT_THAT(
      failures(solve(options, method_of("tuned", Precision::float64, 0, testing::serial_space()))),
      IsEmpty());
}

TEST(Variants, EventsOfAFileGiveTheirOwnValues) {
  const testing::Scratch folder(&world());
  Options options;
  options.read_path = folder.write("events.lhe", reference_lhe_file());
  double mean = 0;
  for (const auto& point : reference_points) mean += point.value / std::size(reference_points);
  for (const bool as_gpu : {false, true}) {
    const Verdict verdict = solve(options, method_of("staged"), as_gpu);
    EXPECT_THAT(failures(verdict), IsEmpty());
    EXPECT_NEAR(result(verdict, "mean") / mean, 1, 1e-12);
  }
}

TEST(Sums, CountsBeyondADoublesDigitsCrossRanksExactly) {
  Sums sums;
  sums.normal = (Index{1} << 60) - 1;
  EXPECT_EQ(sum_over_ranks({sums}, world())[0].normal, sums.normal * world().size());
}

}  // namespace
}  // namespace quartet::eemumu
