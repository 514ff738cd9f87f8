// The checks must fail for a kernel that stores wrong values, and pass for any valid data.
#include <cmath>

#include "tests/apps/stencil3d/harness.hpp"
#include "tests/apps/stencil3d/test_solvers.hpp"
#include "tests/support/broken_kernel.hpp"

namespace quartet::stencil3d {
namespace {

using testing::Dice;
using ::testing::ElementsAre;
using testing::world;

enum class Data { built_in, initial, initial_and_velocity };

Verdict verdict_with(WrongStore fault, const Case& given, const testing::Scratch& folder) {
  const Problem problem = given.problem(folder);
  return solve(plan_faulty(problem, fault));
}

bool passes_with(WrongStore fault, const Case& given, const testing::Scratch& folder) {
  return verdict_with(fault, given, folder).passed();
}

using Combination = std::tuple<Equation, Boundary, Precision, Data>;
class Checks : public ::testing::TestWithParam<Combination> {};

TEST_P(Checks, FailForEveryFault) {
  const testing::Scratch folder(&world());
  Dice dice(8);
  Case given;
  Data data{};
  std::tie(given.options.equation, given.options.boundary, given.precision, data) = GetParam();
  given.options.size = {11, 9, 12};
  if (data != Data::built_in) given.randomise_initial(dice);
  if (data == Data::initial_and_velocity && given.options.equation == Equation::wave) {
    given.randomise_velocity(dice);
  }
  for (const auto& [order, steps] : {std::pair{2, 6}, {8, 7}}) {
    given.options.order = order;
    given.options.steps = steps;
    SCOPED_TRACE(given.description());
    EXPECT_TRUE(passes_with(WrongStore::none, given, folder));
    for (const WrongStore fault :
         {WrongStore::copy, WrongStore::zeros, WrongStore::nan, WrongStore::wrong_value}) {
      SCOPED_TRACE(static_cast<int>(fault));
      Verdict verdict = verdict_with(fault, given, folder);
      EXPECT_FALSE(verdict.passed());
      // A larger run would have only the sums.
      if (data == Data::built_in) continue;
      EXPECT_EQ(verdict.checks.back().name, "recomputed cells");
      verdict.checks.pop_back();
      EXPECT_FALSE(verdict.passed());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    All, Checks,
    ::testing::Combine(::testing::Values(Equation::heat, Equation::wave),
                       ::testing::Values(Boundary::dirichlet, Boundary::periodic),
                       ::testing::Values(Precision::float64, Precision::float32),
                       ::testing::Values(Data::built_in, Data::initial,
                                         Data::initial_and_velocity)));

TEST(Checks, ZerosFailEvenWhenTheHeatHasNearlyGone) {
  const testing::Scratch folder(&world());
  Case given;
  given.options.size = {8, 8, 8};
  given.options.steps = 600;
  given.precision = Precision::float32;
  for (const double height : {0.0, 1.0, 300.0}) {  // the first stands for the built-in start
    if (height > 0) given.initial.assign(512, height);
    EXPECT_TRUE(passes_with(WrongStore::none, given, folder));
    const Verdict verdict = verdict_with(WrongStore::zeros, given, folder);
    EXPECT_FALSE(verdict.checks.front().passed()) << height;
  }
}

/// A case that is so large that its cells are recomputed only if the sums cannot check it.
Case large_case(Equation equation, Precision precision) {
  Case given;
  given.options.equation = equation;
  given.options.size = {1000, 33, 33};
  given.options.steps = 92;
  given.precision = precision;
  return given;
}

/// The checks that fail when no cell is updated. All must pass otherwise.
std::vector<std::string> failures_if_idle(const Case& given, const testing::Scratch& folder) {
  const Problem problem = given.problem(folder);
  const Plan plan = serial_plan("tuned", problem);
  EXPECT_TRUE(solve(plan).passed());
  return testing::solve_with_fault(plan, {update_row}, world()).failed_checks;
}

TEST(Checks, SumsAloneCatchAnIdleOrHalfIdleWave) {
  const testing::Scratch folder(&world());
  Dice dice(11);
  Case given = large_case(Equation::wave, Precision::float64);
  given.randomise_velocity(dice);
  EXPECT_THAT(failures_if_idle(given, folder), ElementsAre("motion"));

  given.precision = Precision::float32;
  given.velocity[5000] = 1e-3;
  const Problem problem = given.problem(folder);
  const Plan plan = serial_plan("native", problem);
  EXPECT_THAT(testing::solve_with_fault(plan, {update_row, 0.5, 40, 1}, world()).failed_checks,
              ElementsAre("energy of the velocity"));
}

TEST(Checks, SumsAloneCatchIdleHeatOnASmoothPulseInFloat) {
  const testing::Scratch folder(&world());
  Case given = large_case(Equation::heat, Precision::float32);
  given.options.boundary = Boundary::periodic;
  for (Index i = 0; i < 1000 * 33 * 33; ++i)
    given.initial.push_back(std::exp(-std::pow(static_cast<double>(i % 1000 - 400) / 25, 2)));
  const auto sums = ElementsAre("mode projections", "decay of the norm");
  EXPECT_THAT(failures_if_idle(given, folder), sums);
  for (double& value : given.initial) value += 300;
  EXPECT_THAT(failures_if_idle(given, folder), sums);
}

TEST(Checks, CellsAreRecomputedWhereTheSumsAreBlunt) {
  const testing::Scratch folder(&world());
  Case given = large_case(Equation::wave, Precision::float32);
  given.options.boundary = Boundary::periodic;
  given.velocity.assign(1000 * 33 * 33, 1);
  for (Index i = 0; i < 1000 * 33 * 33; ++i)
    given.initial.push_back(std::sin(M_PI * static_cast<double>(i % 1000) / 500));
  EXPECT_THAT(failures_if_idle(given, folder), ElementsAre("recomputed cells"));
}

TEST(Checks, SumsKeepTheirDigitsAlongALongRow) {
  const testing::Scratch folder(&world());
  Case given;
  given.options.size = {100'000, 1, 1};
  given.options.boundary = Boundary::periodic;
  given.options.cfl = 0.1;
  for (int x = 0; x < 100'000; ++x) given.initial.push_back(1e4 + std::sin(M_PI * (x + 0.5) / 500));
  EXPECT_TRUE(passes_with(WrongStore::none, given, folder));
}

/// Data that is degenerate or extreme, but valid.
void make_awkward(Case& given, Dice& dice) {
  given.randomise_initial(dice);
  Values& u = given.initial;
  const Index3& size = *given.options.size;
  const double huge = given.precision == Precision::float64 ? 1e250 : 1e30;
  const auto scale = dice.one_of<double>({1, 1, huge, 1 / huge, 0});
  const Index kind = dice.between(0, 4);
  for (Index i = 0; i < static_cast<Index>(u.size()); ++i) {
    const Index parity = (i % size[0] + i / size[0] % size[1] + i / size[0] / size[1]) % 2;
    const double choices[] = {u[i], 0.7, i == 0 ? 1.0 : 0.0, static_cast<double>(parity),
                              1000 + u[i]};
    u[i] = scale * choices[kind];
  }
  if (given.options.equation == Equation::heat || dice.between(0, 2) == 0) return;
  given.randomise_velocity(dice);
  const auto slow = dice.one_of<double>({0, 1e-3, 1, 300});
  for (std::size_t i = 1; i < u.size(); i += dice.between(1, 4)) given.velocity[i] = slow;
}

TEST(Checks, PassForAnyValidDataAndLength) {
  const testing::Scratch folder(&world());
  Dice dice(9);
  for (int trial = 0; trial < (world().size() == 1 ? 600 : 40); ++trial) {
    Case given = Case::random(dice);
    given.options.steps = dice.one_of<Index>({1, 2, 6, 12, 33, 300});
    if (trial % 4 != 0) make_awkward(given, dice);
    const Problem problem = given.problem(folder);
    for (const Check& check : solve(serial_plan("tuned", problem)).checks) {
      EXPECT_LE(check.error, check.tolerance)
          << trial << ": " << check.name << ", " << given.description();
    }
  }
}

}  // namespace
}  // namespace quartet::stencil3d
