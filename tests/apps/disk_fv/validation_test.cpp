#include "apps/disk_fv/validation.hpp"

#include <cmath>

#include "apps/disk_fv/variants/table.hpp"
#include "apps/disk_fv/variants/variants.hpp"
#include "tests/apps/disk_fv/harness.hpp"

namespace quartet::disk_fv {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> failures_of(const Verdict& verdict) {
  std::vector<std::string> names;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

/// The checks that fail for a final field of our choosing.
std::vector<std::string> failures_of(const Problem& problem, const Values& field) {
  const Index nz = problem.disk.nz();
  const Layout layout(problem.disk, problem.world.rank(), problem.world.size(), 1, 0);
  return failures_of(judge(problem, layout.reported_rows(),
                           [&](Index y, double* row) { std::copy_n(&field[nz * y], nz, row); }));
}

Case stopped(Index nz, Index steps, Precision precision = Precision::float64) {
  Case given(nz);
  given.options.steps = steps;
  given.config.precision = precision;
  return given;
}

Plan plan_idle(const Problem& problem, const Config& config, const Tuning& tuning) {
  return with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    const auto keep = [](const TableStep<Real>& step) {
      std::copy_n(step.from + step.first, step.count, step.to + step.first);
    };
    return plan_stepwise(problem, config, tuning, through_table<Real>(problem, config.space, keep));
  });
}

/// Reads the ghosts as they were at the start.
Plan plan_stale_halo(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Layout layout(problem.disk, problem.world.rank(), problem.world.size(), 1, 0);
  const auto sweep = [own = layout.positions_of(layout.own_cells()),
                      size = layout.size()](TableStep<double> step) {
    Values stale(size, 1);
    stale[0] = 0;
    std::copy_n(step.from + own.begin, own.size(), &stale[own.begin]);
    step.from = stale.data();
    for (Index i = 0; i < step.count; ++i) step(i);
  };
  return plan_stepwise(problem, config, tuning,
                       through_table<double>(problem, config.space, sweep));
}

TEST(Validation, AnIdleKernelFails) {
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    EXPECT_THAT(failures_of(stopped(700, 1, precision).solve(plan_idle)),
                ElementsAre("cells near the rim"));
    EXPECT_THAT(failures_of(stopped(33, 200, precision).solve(plan_idle)),
                ElementsAre("Bessel series", "cells near the rim"));
  }
}

TEST(Validation, AStaleHaloFails) {
  for (const Index steps : {2, 200}) {
    const Verdict verdict = stopped(33, steps).solve(plan_stale_halo);
    if (testing::world().size() == 1) {
      EXPECT_TRUE(verdict.passed());
    } else {
      EXPECT_THAT(failures_of(verdict), Contains("symmetries"));
    }
  }
}

TEST(Validation, OneWrongValueFails) {
  testing::Dice dice(4);
  for (const Index nz : {33, 64, 700}) {
    const Problem problem = stopped(nz, nz < 100 ? 200 : 3).problem();
    const Values right = solve_by_hand(problem);
    EXPECT_THAT(failures_of(problem, right), IsEmpty());
    for (int trial = 0; trial < 4; ++trial) {
      const Index y = dice.between(0, nz - 1);
      const Interval span = problem.disk.span(y);
      const Index cell = nz * y + dice.between(span.begin, span.end - 1);
      Values wrong = right;
      wrong[cell] -= 1e-9;
      EXPECT_THAT(failures_of(problem, wrong), Contains("symmetries"));
      wrong[cell] = trial % 2 == 0 ? -1e-9 : 1 + 1e-9;
      EXPECT_THAT(failures_of(problem, wrong), Contains("bounds"));
    }
  }
}

TEST(Validation, ANanFailsEveryCheck) {
  const Problem problem = stopped(33, 200).problem();
  Values field = solve_by_hand(problem);
  field[33 * 30 + 16] = std::nan("");
  EXPECT_THAT(failures_of(problem, field),
              ElementsAre("bounds", "symmetries", "Bessel series", "cells near the rim"));
}

TEST(Validation, AMissingStepFails) {
  for (const Index nz : {40, 700}) {
    EXPECT_THAT(failures_of(stopped(nz, 6).problem(), solve_by_hand(stopped(nz, 5).problem())),
                ElementsAre("cells near the rim"));
  }
}

TEST(Validation, TheSeriesFindsAFewPercentOfTime) {
  Case given(96);
  given.options.integrator = Integrator::rkl2;
  const Problem problem = given.problem();
  given.options.t_final *= 0.93;
  EXPECT_THAT(failures_of(problem, solve_by_hand(given.problem())), Contains("Bessel series"));
}

TEST(Validation, RightAnswersPassAtAnySizeAndTime) {
  testing::Dice dice(5);
  for (int trial = 0; trial < 40; ++trial) {
    Case given(dice.between(2, dice.one_of<Index>({8, 40})));
    given.options.t_final = dice.one_of<double>({0.002, 0.01, 0.02, 0.1, 0.4});
    given.config.precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
    if (trial % 2 == 1) given.options.integrator = Integrator::rkl2;
    if (trial % 4 == 1) given.options.super_steps = dice.between(1, 30);
    EXPECT_THAT(failures_of(given.solve(plan_tuned)), IsEmpty()) << given.description();
  }
}

}  // namespace

}  // namespace quartet::disk_fv
