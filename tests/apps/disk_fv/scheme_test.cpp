#include "apps/disk_fv/problem/scheme.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "apps/disk_fv/problem/super_steps.hpp"
#include "apps/disk_fv/validation/bessel.hpp"

namespace quartet::disk_fv {
namespace {

TEST(Scheme, StepsAreRoundedAsInTheOriginal) {
  EXPECT_EQ(euler_steps_to(0.05, 257), 13210);
  EXPECT_EQ(euler_steps_to(0.05, 30), 30 * 30 / 5);
  EXPECT_EQ(euler_steps_to(0.05, 35), 35 * 35 / 5 + 1);
}

TEST(Scheme, Rkl2TakesTheFewestOddStagesThatAreStable) {
  for (Index steps = 1; steps < 1'000'000; steps = steps * 3 + 1) {
    const Scheme scheme = Scheme::rkl2(100, steps, 7);
    const Index fewer = scheme.stages - 2;
    EXPECT_EQ(scheme.stages % 2, 1);
    EXPECT_LE(scheme.c, euler_c);
    EXPECT_LT(7 * (fewer * fewer + fewer - 2), 4 * steps);
  }
}

TEST(Scheme, Rkl2IsOfSecondOrder) {
  const auto error = [](Index super_steps) {
    const Scheme scheme = Scheme::rkl2(100, 40'000, super_steps);
    constexpr double eigenvalue = -1e-4;  // the mode falls to 1/e in those Euler steps
    const double x = 1 + scheme.c * eigenvalue;
    double older = 0;
    double legendre = 1;
    for (Index stage = 1; stage <= scheme.stages; ++stage) {
      const auto j = static_cast<double>(stage);
      older = std::exchange(legendre, ((2 * j - 1) * x * legendre - (j - 1) * older) / j);
    }
    return std::pow(1 - scheme.b + scheme.b * legendre, super_steps) - std::exp(-1);
  };
  EXPECT_NEAR(error(10) / error(20), 4, 0.2);
}

TEST(SuperSteps, GrowAsTheRootOfNz) {
  const auto by_default = [](Index nz) {
    const auto steps = static_cast<Index>(euler_steps_to(0.05, nz));
    return static_cast<double>(choose_super_steps(Disk(nz), steps).value_or(0));
  };
  // At NZ 4097, 30 super-steps add 14% to the error, so 36 are the fewest that add under 10%.
  EXPECT_THAT(by_default(4097), ::testing::AllOf(::testing::Ge(38), ::testing::Le(44)));
  EXPECT_NEAR(by_default(100 * 4097) / by_default(4097), 10, 1);
}

TEST(BesselSeries, HasTheKnownValues) {
  const BesselSeries series(disk_radius, 0.05);
  EXPECT_NEAR(series.at(0), 0.501486860607398, 1e-14);
  EXPECT_NEAR(series.at(disk_radius), 0, 1e-14);
  // So early that the centre has not felt the rim, which takes many terms to show.
  EXPECT_NEAR(BesselSeries(disk_radius, 0.001).at(0), 1, 1e-13);
}

}  // namespace

}  // namespace quartet::disk_fv
