// Every kernel of every variant is broken inside the solve, and a check must fail.
#include "tests/support/broken_kernel.hpp"

#include <fmt/format.h>

#include <cmath>

#include "tests/apps/stencil3d/harness.hpp"
#include "tests/apps/stencil3d/test_solvers.hpp"

namespace quartet::stencil3d {
namespace {

using ::testing::Contains;
using testing::Dice;
using testing::Fault;
using ::testing::IsEmpty;
using ::testing::Ne;
using ::testing::Not;
using testing::world;

constexpr Index long_run = 150;

enum class Data { built_in, noise, noise_on_an_offset, pulse, speeds };

void give_data(Case& given, Data data, Dice& dice) {
  if (data == Data::built_in) return;
  given.randomise_initial(dice);
  for (double& value : given.initial) {
    if (data == Data::noise_on_an_offset) value += 300;
    if (data == Data::pulse) value = &value == &given.initial.back() ? 1e-9 : 0;
  }
  if (data == Data::speeds) given.randomise_velocity(dice);
}

/// No time block takes over two steps, so that every kernel is called several times.
std::vector<std::pair<std::string, Plan>> plans_for(const Problem& problem) {
  Tuning two_steps;
  two_steps.depth = 2;
  Tuning one_step;
  one_step.depth = 1;
  Tuning small_tiles;
  small_tiles.tile = {8, 4, 4};
  return {{"native", serial_plan("native", problem)},
          {"plain", serial_plan("plain", problem)},
          {"mdrange", serial_plan("mdrange", problem)},
          {"team", serial_plan("team", problem, small_tiles)},
          {"tuned", serial_plan("tuned", problem, two_steps)},
          {"the GPU's tuned", plan_stream_on_host(problem, {"tuned"}, one_step)},
          {"hierarchical", serial_plan("hierarchical", problem)}};
}

/// Each kernel skipped or half done, at every call or at just one.
std::vector<Fault> faults_of(const Plan& plan, const Options& options) {
  // In a long run heat forgets one bad call, down to round-off.
  const bool forgets = options.equation == Equation::heat && options.steps >= long_run;
  std::vector<Fault> faults;
  for (const KernelName& kernel : plan.kernels) {
    for (const double share_done : {0.0, 0.5}) {
      faults.push_back({kernel.name, share_done});
      if (!forgets) faults.push_back({kernel.name, share_done, options.steps / 3, 1});
    }
  }
  return faults;
}

void expect_every_fault_to_fail(const Case& given, const std::string& variant, const Plan& plan) {
  SCOPED_TRACE(given.description() + ", " + variant);
  EXPECT_TRUE(solve(plan).passed());
  for (const Fault& fault : faults_of(plan, given.options)) {
    // On one rank, tuned makes its ghosts as it updates.
    if (variant == "tuned" && fault.kernel == halo_row && world().size() == 1) continue;
    SCOPED_TRACE(
        fmt::format("{} of {}, from call {}", fault.share_done, fault.kernel, fault.first_call));
    const auto [damaged_calls, failed_checks] = testing::solve_with_fault(plan, fault, world());
    EXPECT_GT(damaged_calls, 0);
    EXPECT_THAT(failed_checks, Not(IsEmpty()));
    // A large run has only the sums. A wave that loses whole steps keeps its energy.
    if (given.velocity.empty() || fault.kernel != update_row || fault.share_done > 0) {
      EXPECT_THAT(failed_checks, Contains(Ne("recomputed cells")));
    }
  }
}

using Combination = std::tuple<Equation, Precision, Index>;
class BrokenKernels : public ::testing::TestWithParam<Combination> {};

TEST_P(BrokenKernels, FailACheck) {
  const testing::Scratch folder(&world());
  Case base;
  std::tie(base.options.equation, base.precision, base.options.steps) = GetParam();
  if (world().size() > 1 && base.options.steps == long_run) return;  // messages would make it slow
  Dice dice(static_cast<unsigned>(base.options.steps) + 2 * static_cast<unsigned>(base.precision));
  base.options.size = base.options.steps == long_run ? Index3{24, 4, 5} : Index3{11, 9, 12};
  int number = 0;
  for (const Data data :
       {Data::built_in, Data::noise, Data::noise_on_an_offset, Data::pulse, Data::speeds}) {
    if (data == Data::speeds && base.options.equation == Equation::heat) continue;
    for (const Boundary boundary : {Boundary::dirichlet, Boundary::periodic}) {
      Case given = base;
      given.options.boundary = boundary;
      given.options.order = dice.one_of<int>({2, 4, 6, 8});
      give_data(given, data, dice);
      SCOPED_TRACE(static_cast<int>(data));
      const Problem problem = given.problem(folder);
      // The checks are the same for all variants, so each data set takes a third of them.
      const auto plans = plans_for(problem);
      for (std::size_t i = number++ % 3; i < plans.size(); i += 3)
        expect_every_fault_to_fail(given, plans[i].first, plans[i].second);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, BrokenKernels,
                         ::testing::Combine(::testing::Values(Equation::heat, Equation::wave),
                                            ::testing::Values(Precision::float64,
                                                              Precision::float32),
                                            ::testing::Values(Index{7}, long_run)));

TEST(BrokenKernels, OneBadCallFailsAmongVeryManyInFloat) {
  if (world().size() > 1) return;
  const testing::Scratch folder(&world());
  Case given;
  given.options.equation = Equation::wave;
  given.options.size = {8, 6, 5};
  given.options.steps = 20'000;
  given.precision = Precision::float32;
  for (const Boundary boundary : {Boundary::dirichlet, Boundary::periodic}) {
    given.options.boundary = boundary;
    const Problem problem = given.problem(folder);
    expect_every_fault_to_fail(given, "native", serial_plan("native", problem));
  }
}

TEST(BrokenKernels, TheSumsSeeOneLostStepWhenOnlyTheSlowestHeatIsLeft) {
  const testing::Scratch folder(&world());
  Dice dice(1);
  Case given;
  given.options.boundary = Boundary::periodic;
  given.options.size = {5, 24, 4};
  given.options.steps = long_run;
  given.randomise_initial(dice);
  const Problem problem = given.problem(folder);
  const Plan plan = serial_plan("native", problem);
  EXPECT_THAT(testing::solve_with_fault(plan, {update_row, 0, 50, 1}, world()).failed_checks,
              Contains("mode projections"));
}

}  // namespace
}  // namespace quartet::stencil3d
