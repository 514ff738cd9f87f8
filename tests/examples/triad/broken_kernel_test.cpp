#include "tests/support/broken_kernel.hpp"

#include "examples/triad/variants/variants.hpp"
#include "tests/support/support.hpp"

namespace quartet::triad {
namespace {

void expect_failure(const Plan& plan, const std::string& kernel) {
  for (const double share_done : {0.0, 0.5, 0.999}) {
    const auto outcome = testing::solve_with_fault(plan, {kernel, share_done}, testing::world());
    EXPECT_GT(outcome.damaged_calls, 0) << kernel << " " << share_done;
    EXPECT_THAT(outcome.failed_checks, ::testing::ElementsAre("wrong values"))
        << kernel << " " << share_done;
  }
}

TEST(Triad, ABrokenKernelFailsTheCheck) {
  Options options;
  options.length = 1001;
  const Problem problem(options, Settings(), testing::world());
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    Config config;
    config.space = Space::serial;
    config.precision = precision;
    expect_failure(plan_copying(problem, config, {}), "update");
    expect_failure(plan_copying(problem, config, {}), "copy");
    expect_failure(plan_tuned(problem, config, {}), "update");
  }
}

}  // namespace
}  // namespace quartet::triad
