#include "apps/disk_fv/validation/validation.hpp"

#include <cmath>

#include "apps/disk_fv/variants/subdomain.hpp"
#include "tests/apps/disk_fv/harness.hpp"

namespace quartet::disk_fv {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

std::vector<std::string> failures_of(const Verdict& verdict) {
  std::vector<std::string> names;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

/// The verdict on a final field of our choosing.
Verdict judged(const Problem& problem, const Values& field) {
  const Index nz = problem.disk.nz();
  const Subdomain subdomain(problem.disk, problem.world.rank(), problem.world.size(), 1, 0);
  return judge(problem, subdomain.reported_rows(),
               [&](Index y, double* row) { std::copy_n(&field[nz * y], nz, row); });
}

std::vector<std::string> failures_of(const Problem& problem, const Values& field) {
  return failures_of(judged(problem, field));
}

Case stopped(Index nz, Index steps, Precision precision = Precision::float64) {
  Case given(nz);
  given.options.steps = steps;
  given.config.precision = precision;
  return given;
}

TEST(Validation, OneWrongValueFailsAnywhere) {
  testing::Dice dice(4);
  for (const Index nz : {2, 3, 33, 64, 300}) {
    for (const Precision precision : {Precision::float64, Precision::float32}) {
      const Problem problem = stopped(nz, nz < 100 ? 200 : 3, precision).problem();
      const Values right = solve_by_hand(problem);
      EXPECT_THAT(failures_of(problem, right), IsEmpty());
      for (int trial = 0; trial < 4; ++trial) {
        const Index y = trial == 0 ? nz / 2 : dice.between(0, nz - 1);
        const Interval span = problem.disk.span(y);
        const Index x = trial == 0 ? nz / 2 : dice.between(span.begin, span.end - 1);
        Values wrong = right;
        wrong[nz * y + x] -= 1000 * epsilon_of(precision);
        EXPECT_THAT(failures_of(problem, wrong), ElementsAre("every cell"));
      }
    }
  }
}

TEST(Validation, ZerosFailEveryCheckAtAnyTime) {
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    for (const double time : {1e-9, 0.05, 0.3, precision == Precision::float32 ? 3. : 29.}) {
      for (const Index super_steps : {0, 1, 40}) {
        Case given(time < 1 ? 40 : 5);
        given.config.precision = precision;
        given.options.t_final = time;
        if (super_steps > 0) {
          given.options.integrator = Integrator::rkl2;
          given.options.super_steps = super_steps;
        }
        const Verdict verdict = judged(given.problem(), Values(40 * 40));
        EXPECT_THAT(failures_of(verdict), Not(IsEmpty())) << given.description();
        EXPECT_EQ(failures_of(verdict).size(), verdict.checks.size()) << given.description();
      }
    }
  }
}

TEST(Validation, TheLatestTimeGivesARightResult) {
  // Each of the four cells has two neighbours, so it halves in each step.
  for (const auto& [precision, time] :
       {std::pair{Precision::float32, 3}, {Precision::float64, 29}}) {
    Case given(2);
    given.config.precision = precision;
    given.options.t_final = time;
    const Verdict verdict = given.solve();
    const double each = std::ldexp(1, -16 * time);
    EXPECT_TRUE(verdict.passed());
    EXPECT_DOUBLE_EQ(result_of(verdict, "l2"), 2 * each);
    EXPECT_NEAR(result_of(verdict, "rms_error") / each, 1, 1e-12);
  }
}

TEST(Validation, NormsOfTinyValuesDoNotUnderflow) {
  const Problem problem = stopped(2, 1).problem();
  EXPECT_DOUBLE_EQ(result_of(judged(problem, Values(4, 1e-280)), "l2"), 2e-280);
}

TEST(Validation, ANanFailsEveryCheck) {
  const Problem problem = stopped(33, 200).problem();
  Values field = solve_by_hand(problem);
  field[33 * 30 + 16] = std::nan("");
  EXPECT_THAT(failures_of(problem, field), ElementsAre("every cell", "Bessel series"));
}

TEST(Validation, AMissingStepFails) {
  for (const Index nz : {40, 700}) {
    EXPECT_THAT(failures_of(stopped(nz, 6).problem(), solve_by_hand(stopped(nz, 5).problem())),
                ElementsAre("every cell"));
  }
}

TEST(Validation, TheSeriesFindsAFewPercentOfTime) {
  Case given(96);
  given.options.integrator = Integrator::rkl2;
  const Problem problem = given.problem();
  given.options.t_final *= 0.93;
  EXPECT_THAT(failures_of(problem, solve_by_hand(given.problem())), Contains("Bessel series"));
}

TEST(Validation, ManyTinySuperStepsPassInFloat) {
  Case given(3);
  given.config.precision = Precision::float32;
  given.options.integrator = Integrator::rkl2;
  given.options.super_steps = 840;
  EXPECT_THAT(failures_of(given.solve()), IsEmpty());
}

TEST(Validation, RightAnswersPassAtAnySizeAndTime) {
  testing::Dice dice(5);
  for (int trial = 0; trial < 40; ++trial) {
    Case given(dice.between(2, dice.one_of<Index>({8, 40})));
    given.options.t_final =
        dice.one_of<double>({0.002, 0.01, 0.02, 0.1, *given.options.nz > 8 ? 0.4 : 3});
    given.config.precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
    if (trial % 2 == 1) given.options.integrator = Integrator::rkl2;
    if (trial % 4 == 1) given.options.super_steps = dice.between(1, 30);
    EXPECT_THAT(failures_of(given.solve()), IsEmpty()) << given.description();
  }
}

}  // namespace

}  // namespace quartet::disk_fv
