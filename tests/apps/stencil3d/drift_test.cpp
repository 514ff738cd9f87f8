// Round-off must not add up to a drift, on a background or over a long run.
#include <cmath>

#include "tests/apps/stencil3d/harness.hpp"

namespace quartet::stencil3d {
namespace {

using testing::Dice;
using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Pointwise;
using testing::world;

/// The final field of a run, which must pass its checks.
Values final_field(Case given) {
  const testing::Scratch folder(&world());
  given.options.output_path = folder.path("output");
  const Problem problem = given.problem(folder);
  for (const Check& check : solve(serial_plan("tuned", problem), true).checks) {
    EXPECT_LE(check.error, check.tolerance) << check.name << ", " << given.description();
  }
  return with_real(given.precision, [&](auto zero) {
    return testing::from_bytes<decltype(zero)>(folder.read("output"));
  });
}

Case periodic_wave(Index side, int order, Index steps) {
  Case given;
  given.options.equation = Equation::wave;
  given.options.boundary = Boundary::periodic;
  given.options.size = {side, side, side};
  given.options.order = order;
  given.options.steps = steps;
  given.precision = Precision::float32;
  return given;
}

TEST(Drift, AConstantStaysExactlyConstant) {
  Case given = periodic_wave(16, 4, 1000);
  given.initial.assign(4096, 300);
  EXPECT_THAT(final_field(given), Each(300));

  Dice dice(1);
  for (int trial = 0; trial < 40; ++trial) {
    given = Case::random(dice);
    given.options.boundary = Boundary::periodic;
    if (given.options.equation == Equation::wave && trial % 2 == 0) given.randomise_velocity(dice);
    const double constant = static_cast<float>(dice.real(-1e4, 1e4));
    given.initial.assign(static_cast<std::size_t>(volume(*given.options.size)), constant);
    EXPECT_THAT(final_field(given), Each(constant)) << given.description();
  }
}

TEST(Drift, ABackgroundStaysUntilItFeelsTheWalls) {
  Dice dice(2);
  for (int trial = 0; trial < 16; ++trial) {
    Case given = periodic_wave(49, 2 + trial % 4 * 2, 24 / (1 + trial % 4));
    given.options.equation = trial < 8 ? Equation::wave : Equation::heat;
    given.options.boundary = Boundary::dirichlet;
    given.options.cfl = dice.real(0.3, 1);
    const double constant = static_cast<float>(dice.real(-1e4, 1e4));
    given.initial.assign(49 * 49 * 49, constant);
    EXPECT_EQ(final_field(given).at(49 * 49 * 49 / 2), constant) << given.description();
  }
}

TEST(Drift, ABumpOnALargeOffsetStaysWithTheDoubleRun) {
  constexpr Index side = 8;
  Case given = periodic_wave(side, 8, world().size() == 1 ? 3000 : 200);
  for (Index i = 0; i < side * side * side; ++i) {
    const auto distance2 = [](Index cell) { return std::pow(cell % side - 3, 2); };
    const double bump =
        std::exp(-(distance2(i) + distance2(i / side) + distance2(i / side / side)));
    given.initial.push_back(static_cast<float>(300 + bump));
  }
  // The last of the speeds, if any, holds the field in one layer.
  for (const Values& layers : {Values{}, Values{1, 0.5}, Values{1, 0.5, 1, 0}}) {
    given.velocity.clear();
    for (std::size_t i = 0; i < given.initial.size() && !layers.empty(); ++i)
      given.velocity.push_back(layers[i * layers.size() / given.initial.size()]);
    Case in_double = given;
    in_double.precision = Precision::float64;
    EXPECT_THAT(final_field(given), Pointwise(DoubleNear(5e-4), final_field(in_double)));
  }

  given.velocity.clear();
  given.options.equation = Equation::heat;
  given.options.steps = 100;
  constexpr double half_an_ulp_of_300 = 1.6e-5;
  EXPECT_THAT(final_field(given), Pointwise(DoubleNear(half_an_ulp_of_300), solve_by_hand(given)));
}

TEST(Drift, TheMeanKeepsItsWeightsWhenItIsRestored) {
  Dice dice(3);
  Case given = periodic_wave(4, 4, world().size() == 1 ? 5000 : 200);
  given.randomise_initial(dice);
  given.randomise_velocity(dice);
  const auto mean_of = [&](const Values& u) {
    double sum = 0;
    double mass = 0;
    for (std::size_t i = 0; i < u.size(); ++i) {
      sum += u[i] / std::pow(given.velocity[i], 2);
      mass += 1 / std::pow(given.velocity[i], 2);
    }
    return sum / mass;
  };
  EXPECT_NEAR(mean_of(final_field(given)), mean_of(given.initial), 3e-7);
}

TEST(Drift, TheBuiltInWavePassesALongRunInFloat) {
  if (world().size() > 1) return;  // messages would make it slow
  const testing::Scratch folder(&world());
  Dice dice(4);
  for (int trial = 0; trial < 16; ++trial) {
    Case given = periodic_wave(1, 2 + trial % 4 * 2, 100'000);
    given.options.boundary = static_cast<Boundary>(trial / 4 % 2);
    given.options.size = {dice.between(1, 8), dice.between(1, 4), dice.between(1, 4)};
    if (trial >= 8) given.options.cfl = dice.one_of<double>({1, 0.01});
    if (trial == 12 || trial == 13) {
      given.options.size = {2, 2, 2};
      given.options.cfl = 1;
    }
    const Problem problem = given.problem(folder);
    const Check check = solve(serial_plan("tuned", problem)).checks.at(0);
    EXPECT_LE(check.error, check.tolerance) << given.description();
    EXPECT_LE(check.tolerance, trial < 8 ? 0.01 : 0.05) << given.description();
  }
}

TEST(Drift, AStepThatRoundOffWouldSwallowIsRefused) {
  const testing::Scratch folder(&world());
  Case given = periodic_wave(8, 2, 10);
  given.options.cfl = 1e-3;
  EXPECT_EQ(testing::error_of([&] { given.problem(folder); }),
            "2: --cfl 0.001 is below 0.002, where float loses the steps in round-off; use "
            "--precision double");
}

}  // namespace
}  // namespace quartet::stencil3d
