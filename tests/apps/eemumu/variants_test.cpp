// All variants, in this process and on all its ranks, agree.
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

/// The results of one event after another, on one thread and rank.
Properties plain_results(const Options& options) {
  const Problem problem(options, Settings{}, world());
  const Job<double> job = problem.job<double>(0);
  Sums sums;
  for (Index number = 0; number < problem.events; ++number) {
    double uniforms[most_uniforms]{};
    draw_uniforms(job.source, number, 1, &uniforms);
    const auto event = event_of<double>(job.source.phase_space, uniforms, job.beam_energy);
    sums.add(squared_matrix_element(event, job.couplings), event.is_forward());
  }
  return results_of(problem, {sums});
}

/// Each variant, and whether it runs a GPU's kernels on the CPU.
constexpr std::pair<const char*, bool> all_ways[]{
    {"staged", false}, {"staged", true}, {"reduce", false}, {"tuned", false}, {"tuned", true}};

TEST(Variants, AllWaysToRunGiveTheSameEvents) {
  testing::Dice dice(1);
  for (int trial = 0; trial < 60; ++trial) {
    Options options = random_options(dice);
    const Properties plain = plain_results(options);
    for (const auto& [variant, as_gpu] : all_ways) {
      SCOPED_TRACE(fmt::format("trial {}, {}, as GPU {}", trial, variant, as_gpu));
      const auto precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
      const int bits = dice.one_of(simd::built_widths());
      const auto space = dice.one_of<Space>({testing::serial_space(), testing::host_space()});
      options.tuning.page = dice.one_of<std::optional<Index>>({std::nullopt, 1, 7, 32, 1000});
      const Verdict verdict = solve(options, config_of(variant, precision, bits, space), as_gpu);
      EXPECT_THAT(failures(verdict), IsEmpty());
      EXPECT_NEAR(result(verdict, "mean") / property_named<double>(plain, "mean"), 1,
                  precision == Precision::float64 ? 1e-12 : 1e-4);
      if (precision != Precision::float64) continue;
      // Between them, these depend on every one of the sums.
      for (const char* name : {"stddev", "min", "max", "afb", "afb_error"}) {
        EXPECT_NEAR(result(verdict, name), property_named<double>(plain, name), 1e-8) << name;
      }
    }
  }
}

TEST(Variants, TheLongestScanHasASampleOfEachEnergy) {
  Options options;
  options.events = 5;
  options.scan.assign(most_scan_points, 91);
  for (const char* variant : {"reduce", "tuned"}) {
    const Config config = config_of(variant, Precision::float64, 0, testing::serial_space());
    EXPECT_THAT(failures(solve(options, config)), IsEmpty());
  }
}

TEST(Variants, EventsOfAFileGiveTheirOwnValues) {
  const testing::Scratch folder(&world());
  Options options;
  options.read_path = folder.write("events.lhe", reference_lhe_file());
  double mean = 0;
  for (const auto& point : reference_points) mean += point.value / std::size(reference_points);
  for (const auto& [variant, as_gpu] : all_ways) {
    const Verdict verdict = solve(options, config_of(variant), as_gpu);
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
