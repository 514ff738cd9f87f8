#include "common/base/statistics.hpp"

#include <cmath>

#include "common/harness/sampling.hpp"
#include "common/record/record.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

Index samples_taken(const SamplingRule& rule, double seconds) {
  Index samples = 1;
  while (!rule.enough(seconds, samples, static_cast<double>(samples) * seconds)) ++samples;
  return samples;
}

TEST(Statistics, MedianAndSpread) {
  EXPECT_EQ(median({7}), 7);
  EXPECT_EQ(median({9, 1, 2}), 2);
  EXPECT_EQ(median({4, 1, 3, 2}), 2.5);
  EXPECT_DOUBLE_EQ(spread({9, 10, 10, 11, 500}), 0.1);
}

TEST(Sampling, DefaultsFollowTheLengthOfASolve) {
  const SamplingRule rule;
  EXPECT_EQ(samples_taken(rule, 0.001), 15);
  EXPECT_EQ(samples_taken(rule, 0.25), 8);
  EXPECT_EQ(samples_taken(rule, 4), 5);
  EXPECT_EQ(rule.warmups(4), 1);
  EXPECT_EQ(samples_taken(rule, 6), 1);
  EXPECT_EQ(rule.warmups(6), 0);
}

TEST(Sampling, ThreePassesOfFewSamplesSolveNoMoreOftenThanOne) {
  const SamplingRule usual;
  const SamplingRule few{std::nullopt, std::nullopt, true};
  for (int step = 0; step < 100; ++step) {
    const double seconds = 5 * std::pow(0.9, step);
    EXPECT_LE(3 * (few.warmups(seconds) + samples_taken(few, seconds)),
              usual.warmups(seconds) + samples_taken(usual, seconds))
        << seconds;
  }
  EXPECT_EQ(samples_taken(few, 0.001), 3);
  EXPECT_EQ(few.warmups(0.5), 1);
}

TEST(Sampling, TheUsersCountsAlwaysHold) {
  const SamplingRule rule{30, 2};
  EXPECT_EQ(samples_taken(rule, 6), 30);
  EXPECT_EQ(rule.warmups(6), 2);
}

TEST(Check, PassesOnlyWithinItsTolerance) {
  EXPECT_TRUE((Check{"", 1, 1}.passed()));
  EXPECT_FALSE((Check{"", 1.1, 1}.passed()));
  EXPECT_FALSE((Check{"", std::nan(""), 1}.passed()));
  EXPECT_FALSE((Check{"", 0, std::nan("")}.passed()));
}

TEST(Ceilings, WorkInCacheIsJudgedByItsFlops) {
  const Ceilings ceilings{100, 10, 1000};
  KernelFigures kernel;
  kernel.flops = 200;
  kernel.bytes = 100;
  EXPECT_DOUBLE_EQ(ceilings.least_seconds(kernel, 900), 2);
  EXPECT_DOUBLE_EQ(ceilings.least_seconds(kernel, 2000), 5);
  EXPECT_NEAR(ceilings.least_seconds(kernel, 1e9), 10, 1e-4);
}

}  // namespace
}  // namespace quartet::testing
