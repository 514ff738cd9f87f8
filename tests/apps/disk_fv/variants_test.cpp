
#include <cmath>
#include <numeric>

#include "common/kokkos_ext/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/disk_fv/harness.hpp"

namespace quartet::disk_fv {
namespace {

using testing::Dice;

/// Euler in double must match to the last bit, if it keeps the original's order of additions.
void expect_field_by_hand(const Case& given, bool keeps_order = true) {
  SCOPED_TRACE(given.description());
  const Problem problem = given.problem();
  const bool exact =
      keeps_order && !problem.scheme.is_rkl2() && problem.precision == Precision::float64;
  const double tolerance = exact ? 0 : 200 * epsilon_of(problem.precision);
  const Values field = given.field();
  const Values expected = solve_by_hand(problem);
  ASSERT_EQ(field.size(), expected.size());
  for (std::size_t i = 0; i < field.size(); ++i) ASSERT_NEAR(field[i], expected[i], tolerance) << i;
}

Case on_cpu(Case given) {
  if (given.config.space.on_device) given.config.space = testing::serial_space();
  return given;
}

Case for_tuned(Index nz) {
  Case given(nz);
  given.config.simd_bits = simd::widest_bits;
  return given;
}

TEST(Variants, OnesWithATableMatchLoopsByHand) {
  Dice dice(1);
  for (int trial = 0; trial < 10; ++trial) {
    const Case given = Case::random(dice, Integrator::euler);
    expect_field_by_hand(on_cpu(given).with_variant("native"));
    expect_field_by_hand(given.with_variant("gather"));
    expect_field_by_hand(given.with_variant("compact"), false);
    expect_field_by_hand(given.with_variant("spmv"), false);
    Case with_heap = on_cpu(given);
    with_heap.options.tuning.temporaries = Temporaries::heap;
    if (trial < 3) expect_field_by_hand(with_heap.with_variant("compact"), false);
  }
}

TEST(Variants, SpansMatchLoopsByHandWithAnyBlocking) {
  Dice dice(2);
  for (int trial = 0; trial < 60; ++trial) {
    Case given = on_cpu(Case::random(dice, trial % 3 == 0 ? Integrator::rkl2 : Integrator::euler));
    given.config.simd_bits = dice.one_of(simd::built_widths());
    given.config.threads =
        static_cast<int>(dice.between(1, 6));  // only sets the number of trapezoids
    if (trial % 4 != 0) {
      given.options.tuning.depth = dice.between(1, dice.one_of<Index>({4, 24}));
      given.options.tuning.block = dice.between(1, 9);
      given.options.tuning.band = dice.between(1, 100);
    }
    expect_field_by_hand(given);
  }
}

TEST(Variants, TilesMatchLoopsByHandAtAnyDepth) {
  Dice dice(3);
  for (int trial = 0; trial < 24; ++trial) {
    Case given = Case::random(dice, trial % 3 == 0 ? Integrator::rkl2 : Integrator::euler);
    if (trial % 4 != 0) given.options.tuning.depth = dice.between(1, dice.one_of<Index>({4, 28}));
    expect_field_by_hand(given.with_variant(given.config.space.on_device ? "tuned" : "tiles"));
  }
}

TEST(Variants, TilesRefuseADepthThatLeavesNoInterior) {
  Case given(33);
  given.options.tuning.depth = 29;
  EXPECT_THAT(testing::error_of([&] { given.with_variant("tiles").solve(); }),
              ::testing::HasSubstr("at most 28"));
}

TEST(Variants, AlignAndOffsetPlaceTheFields) {
  Case given(9);
  given.options.steps = 1;
  given.options.tuning.align = 16;
  given.options.tuning.offset = 4104;
  const Verdict addresses = given.with_variant("addresses").solve();
  EXPECT_EQ(std::fmod(result_of(addresses, "first"), 8192), 16);
  EXPECT_EQ(std::fmod(result_of(addresses, "second"), 8192), 16 + 4104);
}

TEST(Physics, TheErrorIsOfFirstOrder) {
  // The staircase makes the constant wander, so the order is fitted over several sizes.
  Values log_sizes;
  Values log_errors;
  for (const Index nz : {17, 24, 33, 48, 65, 96, 129}) {
    log_sizes.push_back(std::log(nz));
    log_errors.push_back(std::log(result_of(for_tuned(nz).solve(), "rms_error")));
  }
  const double mean = std::accumulate(log_sizes.begin(), log_sizes.end(), 0.0) / 7;
  for (double& size : log_sizes) size -= mean;
  const double slope =
      std::inner_product(log_sizes.begin(), log_sizes.end(), log_errors.begin(), 0.0) /
      std::inner_product(log_sizes.begin(), log_sizes.end(), log_sizes.begin(), 0.0);
  EXPECT_NEAR(slope, -1, 0.1);
}

TEST(Physics, WhatLeavesThroughTheRimIsWhatTheDiskLoses) {
  constexpr Index nz = 37;
  Case given = for_tuned(nz);
  for (const Index steps : {1, 14, 150}) {
    given.options.steps = steps;
    const Values before = given.field();
    given.options.steps = steps + 1;
    const Values after = given.field();
    double outflow = 0;
    double loss = 0;
    for (Index i = 0; i < nz * nz; ++i) {
      const Index x = i % nz;
      const Index y = i / nz;
      const int open_faces = 4 - is_inside(nz, x - 1, y) - is_inside(nz, x + 1, y) -
                             is_inside(nz, x, y - 1) - is_inside(nz, x, y + 1);
      outflow += 0.25 * open_faces * before[i];
      loss += before[i] - after[i];
    }
    EXPECT_GT(outflow, 1);
    EXPECT_NEAR(loss, outflow, 1e-12);
  }
}

TEST(Physics, Rkl2IsAsAccurateAsEulerInFarFewerSweeps) {
  for (const Index nz : {64, 129}) {
    Case given = for_tuned(nz);
    const double euler_error = result_of(given.solve(), "rms_error");
    const Scheme euler = given.problem().scheme;
    given.options.integrator = Integrator::rkl2;
    EXPECT_NEAR(result_of(given.solve(), "rms_error"), euler_error, 0.1 * euler_error);
    EXPECT_EQ(given.problem().scheme.t_final, euler.t_final);
    EXPECT_LT(given.problem().scheme.sweeps(), euler.sweeps() * 24 / nz);
  }
}

TEST(Physics, DefaultRkl2IsWithinATenthOfEulersErrorAtAnySizeAndTime) {
  Dice dice(6);
  for (int trial = 0; trial < 24; ++trial) {
    Case given = for_tuned(dice.between(2, dice.one_of<Index>({20, 70})));
    given.config.precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
    given.options.t_final = 0.01 * std::pow(30, dice.real(0, 1));
    const double euler_error = result_of(given.solve(), "rms_error");
    given.options.integrator = Integrator::rkl2;
    const Scheme scheme = given.problem().scheme;
    EXPECT_NEAR(result_of(given.solve(), "rms_error") / euler_error, 1, 0.1) << given.description();
    EXPECT_LE(scheme.sweeps(), scheme.euler_steps);
  }
}

TEST(Physics, Rkl2GathersNoBiasInFloat) {
  // These make c just less than 1/4, at which a stage that rounds twice is out by over 1e-5.
  Case given = for_tuned(400);
  given.config.precision = Precision::float32;
  given.options.integrator = Integrator::rkl2;
  given.options.super_steps = 1;
  given.options.t_final = (stable_super_step(361) - 2) * euler_dt(400);
  EXPECT_LT(given.solve().checks.at(0).error, 1e-5);
}

}  // namespace

}  // namespace quartet::disk_fv
