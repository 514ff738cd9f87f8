// Both variants, in this process and on all its ranks: they agree, and their checks can fail.
#include "apps/eemumu/results.hpp"
#include "common/measure/allocations.hpp"
#include "common/runtime/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/eemumu/gpu_on_host.hpp"
#include "tests/apps/eemumu/samples.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::eemumu {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using testing::world;

Method method_of(const std::string& variant, Precision precision = Precision::float64,
                 int bits = simd::widest_bits, Space space = Space::openmp) {
  const Events events = std::string(variant) == "tuned" ? Events::generated_in_tiles : Events::any;
  return {{variant, space, precision, bits, host_threads()}, stages_of(bits, events), std::nullopt};
}

/// Solves twice, as sampling does.
Verdict solve(const Options& options, const Method& method, bool as_gpu = false) {
  const Problem problem(options, Settings{}, world());
  const auto plan_on_cpu = method.config.variant == "tuned" ? plan_tuned : plan_staged;
  const Plan plan = (as_gpu ? plan_as_gpu : plan_on_cpu)(problem, method);
  const auto solver = plan.allocate();
  solver->prepare();
  for (int turn = 0; turn < 2; ++turn) {
    std::atomic<double> progress{0};
    Meter meter(plan.kernels, progress);
    solver->reset();
    const Index allocated = allocations::count();
    solver->solve(meter);
    EXPECT_EQ(allocations::count(), allocated);
  }
  return solver->validate();
}

std::vector<std::string> failures(const Verdict& verdict) {
  std::vector<std::string> names;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

double result(const Verdict& verdict, const char* name) {
  return fact_named<double>(verdict.result, name);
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
        Method method = method_of(variant, precision, dice.one_of(simd::built_widths()),
                                  dice.one_of<Space>({Space::serial, Space::openmp}));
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
  EXPECT_THAT(failures(solve(options, method_of("tuned", Precision::float64, 0, Space::serial))),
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

using Stage = Stages<double>::Stage;
constexpr Index spoiled_events = 30000;

const Stages<double>& sound() {
  static const auto stages = std::get<Stages<double>>(stages_of(simd::widest_bits));
  return stages;
}

/// The checks that fail when one stage is replaced.
std::vector<std::string> failures_with(const char* variant, Stage Stages<double>::*stage,
                                       Stage replacement) {
  Options options;
  options.events = spoiled_events;
  options.batch = 4000;
  Method method = method_of(variant);
  std::get<Stages<double>>(method.stages).*stage = replacement;
  return failures(solve(options, method));
}

/// Evaluates, and then multiplies the values of the events from First to Last.
template <Index First, Index Last, const double& Factor>
void spoil(const Job<double>& job, const Batch<double>& batch, int begin, int end) {
  sound().evaluate(job, batch, begin, end);
  for (int i = begin; i < end; ++i) {
    if (First <= job.first_event + i && job.first_event + i <= Last) batch.values[i] *= Factor;
  }
}

constexpr double slightly = 1 + 1e-10;
constexpr double tenfold = 10;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr auto evaluate = &Stages<double>::evaluate;

TEST(Checks, FailForAStageThatDoesNothing) {
  const Stage idle = [](const Job<double>&, const Batch<double>&, int, int) {};
  for (const auto stage : {&Stages<double>::draw, &Stages<double>::generate, evaluate}) {
    EXPECT_THAT(failures_with("staged", stage, idle), Contains("closed form"));
    EXPECT_THAT(failures_with("tuned", stage, idle), Contains("closed form"));
  }
}

TEST(Checks, FailForOneNaNOrOneImpossibleValue) {
  for (const char* variant : {"staged", "tuned"}) {
    EXPECT_THAT(failures_with(variant, evaluate, spoil<777, 777, not_a_number>), Contains("count"));
    EXPECT_THAT(failures_with(variant, evaluate, spoil<777, 777, tenfold>), Contains("range"));
  }
}

TEST(Checks, FailForSlightlyWrongValues) {
  constexpr Index last = spoiled_events - 1;
  const auto closed_form = ElementsAre("closed form");
  EXPECT_THAT(failures_with("staged", evaluate, spoil<777, 777, slightly>), closed_form);
  EXPECT_THAT(failures_with("staged", evaluate, spoil<last, last, slightly>), closed_form);
  EXPECT_THAT(failures_with("tuned", evaluate, spoil<1000, 1256, slightly>), closed_form);
}

TEST(Checks, FailForAWrongValueThatDoesNotComeAgain) {
  const Stage once = [](const Job<double>& job, const Batch<double>& batch, int begin, int end) {
    static int passes = 0;
    const bool in_last_solve = job.first_event + begin == 0 && ++passes == 2;
    (in_last_solve ? spoil<7, 7, tenfold> : sound().evaluate)(job, batch, begin, end);
  };
  EXPECT_THAT(failures_with("staged", evaluate, once), Contains("same sums again"));
}

TEST(Checks, FailForEventsThatAreNotIsotropic) {
  const Stage biased = [](const Job<double>& job, const Batch<double>& batch, int begin, int end) {
    sound().draw(job, batch, begin, end);
    for (int i = begin; i < end; ++i) batch.uniforms[i].put(0, std::sqrt(batch.uniforms[i].get(0)));
  };
  for (const char* variant : {"staged", "tuned"}) {
    EXPECT_THAT(failures_with(variant, &Stages<double>::draw, biased),
                ElementsAre("mean", "forward mean"));
  }
}

}  // namespace
}  // namespace quartet::eemumu
