// Every kernel is broken in turn inside a solve, on all ranks, and a check must fail.
#include "apps/eemumu/variants/kernels.hpp"
#include "tests/apps/eemumu/samples.hpp"
#include "tests/apps/eemumu/solving.hpp"
#include "tests/support/broken_kernel.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::eemumu {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using testing::Fault;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using testing::world;

using Names = std::vector<std::string>;

/// `calls` is how often a rank calls each kernel.
struct Solve {
  const char* variant;
  Options options;
  Index calls;
};

Solve generating(const char* variant, Index events_per_rank, Index batches,
                 const std::vector<double>& scan = {}) {
  Options options;
  options.events = events_per_rank * world().size();
  options.batch = events_per_rank / batches;
  options.scan = scan;
  return {variant, options, batches * std::max<Index>(static_cast<Index>(scan.size()), 1)};
}

/// Skips each of the `skipped` kernels, and makes each of the `storing` ones lose all, half or the
/// last of its stores. It does so in all their calls, in the first alone and in the last alone.
void expect_faults_to_fail(const Solve& solve, bool as_gpu, const Names& skipped,
                           const Names& storing) {
  std::vector<Fault> faults;
  const auto add = [&](const std::string& kernel, double share_done) {
    faults.push_back({kernel, share_done});
    if (solve.calls == 1) return;
    faults.push_back({kernel, share_done, 0, 1});
    faults.push_back({kernel, share_done, solve.calls - 1, 1});
  };
  for (const std::string& kernel : skipped) add(kernel, 0);
  for (const std::string& kernel : storing) {
    for (const double share_done : {0.0, 1e-9, 0.5, 0.999}) add(kernel, share_done);
  }
  const Problem problem(solve.options, Settings{}, world());
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    const Plan plan = plan_of(problem, config_of(solve.variant, precision), as_gpu);
    EXPECT_THAT(testing::solve_with_fault(plan, {"no kernel"}, world()).failed_checks, IsEmpty());
    for (const Fault& fault : faults) {
      SCOPED_TRACE(fmt::format("{} events in {}, as GPU {}: {} of {}, from call {}", problem.events,
                               name_of(precision, precision_names), as_gpu, fault.share_done,
                               fault.kernel, fault.first_call));
      const testing::BrokenSolve broken = testing::solve_with_fault(plan, fault, world());
      EXPECT_GT(broken.damaged_calls, 0);
      EXPECT_THAT(broken.failed_checks, Not(IsEmpty()));
    }
  }
}

TEST(BrokenKernels, FailInStaged) {
  const Names stages{random_kernel, phase_space_kernel, matrix_element_kernel};
  for (const Solve& solve : {generating("staged", 16, 1), generating("staged", 4096, 8),
                             generating("staged", 64, 2, {91, 91.01})}) {
    expect_faults_to_fail(solve, false, {statistics_kernel}, stages);
    expect_faults_to_fail(solve, true, {copy_momenta_kernel, copy_values_kernel}, stages);
  }
}

TEST(BrokenKernels, FailForEventsOfAFile) {
  const testing::Scratch folder(&world());
  std::string file;
  // Each rank gets whole vectors of any width, so that no lost store is only padding.
  const int events = 48 * world().size();
  for (int i = 0; i < events; ++i) file += lhe_event(reference_points[i % 7].event);
  Options options;
  options.read_path = folder.write("events.lhe", lhe_file(file));
  const Solve staged{"staged", options, 1};
  expect_faults_to_fail(staged, false, {statistics_kernel}, {matrix_element_kernel});
  expect_faults_to_fail(staged, true, {copy_values_kernel}, {matrix_element_kernel});
  expect_faults_to_fail({"reduce", options, 1}, false, {}, {chain_kernel});
}

// Each energy of a scan is a launch, as is each part of a long run. The energies are close, so that
// what the last launch left would pass for this one's.
TEST(BrokenKernels, FailInReduceAndTuned) {
  for (const auto& [variant, as_gpu] :
       {std::pair("reduce", false), {"tuned", false}, {"tuned", true}}) {
    SCOPED_TRACE(variant);
    for (const Solve& solve : {generating(variant, 100, 1), generating(variant, 100'000, 1),
                               generating(variant, 3000, 1, {1500, 1500.001})}) {
      expect_faults_to_fail(solve, as_gpu, {}, {chain_kernel});
    }
  }
}

/// The checks that fail when a kernel solves the problem as `change` leaves it, and the checks are
/// given the true one. This breaks the arithmetic of a kernel whose steps cannot be replaced.
template <class Change>
Names failures_after(const char* variant, bool as_gpu, const Change& change) {
  Options options;
  options.events = 30720;
  Problem problem(options, Settings{}, world());
  const Plan plan = plan_of(problem, config_of(variant), as_gpu);
  const auto solver = plan.allocate();
  solver->prepare();
  solver->reset();
  std::atomic<double> progress{0};
  Meter meter(plan.kernels, progress);
  const auto truth = std::tuple(problem.model, problem.energies, problem.here);
  change(problem);
  solver->solve(meter);
  std::tie(problem.model, problem.energies, problem.here) = truth;
  return failures(solver->validate());
}

TEST(Checks, FailForAFusedKernelThatComputesSomethingElse) {
  for (const auto& [variant, as_gpu] : {std::pair("reduce", false), {"tuned", true}}) {
    SCOPED_TRACE(variant);
    EXPECT_THAT(failures_after(variant, as_gpu, [](Problem& /*problem*/) {}), IsEmpty());
    EXPECT_THAT(
        failures_after(variant, as_gpu, [](Problem& p) { p.model.inverse_alpha *= 1 + 1e-10; }),
        Contains("closed form"));
    EXPECT_THAT(failures_after(variant, as_gpu, [](Problem& p) { p.model.z_width = NAN; }),
                IsSupersetOf({"closed form", "count"}));
    EXPECT_THAT(failures_after(variant, as_gpu, [](Problem& p) { p.energies[0] = 200; }),
                IsSupersetOf({"range", "mean"}));
    EXPECT_THAT(failures_after(variant, as_gpu, [](Problem& p) { --p.here.end; }),
                Contains("count"));
  }
}

// The stages within tuned's one kernel cannot be broken from outside, so they are replaced.

constexpr Index spoiled_events = 30720;

template <class Real>
const Stages<Real>& sound() {
  static const auto stages = stages_of<Real>(simd::widest_bits, Input::vector_pages);
  return stages;
}

/// The checks that fail when one stage is replaced.
template <class Real, class Stage>
Names failures_with(const char* variant, Stage Stages<Real>::*stage,
                    std::common_type_t<Stage> replacement) {
  Options options;
  options.events = spoiled_events;
  options.batch = 4000;
  const Problem problem(options, Settings{}, world());
  Stages<Real> stages = sound<Real>();
  stages.*stage = replacement;
  const Precision precision = sizeof(Real) == 8 ? Precision::float64 : Precision::float32;
  return failures(solve(plan_with_stages(problem, config_of(variant, precision), stages)));
}

/// Does only so many halves of the tile or chunk that holds event 777.
template <class Real, auto Stage, int Halves>
void cut_short(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
  const bool chosen = job.first_event + events.begin <= 777 && 777 < job.first_event + events.end;
  if (chosen) events.end = events.begin + events.size() * Halves / 2;
  (sound<Real>().*Stage)(job, batch, events);
}

template <class Real, auto Stage>
void expect_a_short_stage_to_fail() {
  for (const char* variant : {"staged", "tuned"}) {
    EXPECT_THAT(failures_with(variant, Stage, cut_short<Real, Stage, 0>), Contains("count"));
    EXPECT_THAT(failures_with(variant, Stage, cut_short<Real, Stage, 1>), Contains("count"));
  }
}

template <class Real>
void expect_short_stages_to_fail() {
  expect_a_short_stage_to_fail<Real, &Stages<Real>::draw>();
  expect_a_short_stage_to_fail<Real, &Stages<Real>::generate>();
  expect_a_short_stage_to_fail<Real, &Stages<Real>::evaluate>();
}

TEST(Checks, FailForAStageThatStopsEarlyJustOnce) {
  expect_short_stages_to_fail<double>();
  expect_short_stages_to_fail<float>();
}

/// Leaves one of the sums as it starts.
template <double Sums::*Member>
Sums tally_without(const Batch<double>& batch, Interval events) {
  Sums sums = sound<double>().tally(batch, events);
  sums.*Member = Sums{}.*Member;
  return sums;
}

TEST(Checks, FailForStatisticsThatLeaveOutASum) {
  for (const char* variant : {"staged", "tuned"}) {
    for (const auto tally :
         {tally_without<&Sums::values>, tally_without<&Sums::squares>,
          tally_without<&Sums::forward_values>, tally_without<&Sums::forward_squares>,
          tally_without<&Sums::min>, tally_without<&Sums::max>}) {
      EXPECT_THAT(failures_with(variant, &Stages<double>::tally, tally), Contains("sums"));
    }
  }
}

TEST(Checks, FailForStatisticsThatLeaveOutAnEvent) {
  const auto short_tally = [](const Batch<double>& batch, Interval events) {
    return sound<double>().tally(batch, {events.begin, events.end - (events.begin == 0 ? 1 : 0)});
  };
  for (const char* variant : {"staged", "tuned"}) {
    EXPECT_THAT(failures_with(variant, &Stages<double>::tally, +short_tally), Contains("count"));
  }
}

/// Evaluates, and then multiplies the values of the events from First to Last.
template <Index First, Index Last, const double& Factor>
void spoil(const Job<double>& job, const Batch<double>& batch, Interval events) {
  sound<double>().evaluate(job, batch, events);
  for (int i = events.begin; i < events.end; ++i) {
    if (First <= job.first_event + i && job.first_event + i <= Last) batch.values[i] *= Factor;
  }
}

constexpr double slightly = 1 + 1e-10;
constexpr double tenfold = 10;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr auto evaluate = &Stages<double>::evaluate;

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
  const Stages<double>::Stage once = [](const Job<double>& job, const Batch<double>& batch,
                                        Interval events) {
    static int calls = 0;
    const bool in_last_solve = job.first_event + events.begin == 0 && ++calls == 2;
    (in_last_solve ? spoil<7, 7, tenfold> : sound<double>().evaluate)(job, batch, events);
  };
  EXPECT_THAT(failures_with("staged", evaluate, once), Contains("same sums again"));
}

TEST(Checks, FailForEventsThatAreNotIsotropic) {
  const Stages<double>::Stage biased = [](const Job<double>& job, const Batch<double>& batch,
                                          Interval events) {
    sound<double>().draw(job, batch, events);
    for (int i = events.begin; i < events.end; ++i)
      batch.uniforms(i, 0) = std::sqrt(batch.uniforms(i, 0));
  };
  for (const char* variant : {"staged", "tuned"}) {
    EXPECT_THAT(failures_with(variant, &Stages<double>::draw, biased),
                ElementsAre("mean", "forward mean"));
  }
}

}  // namespace
}  // namespace quartet::eemumu
