#include "tests/support/broken_kernel.hpp"

#include "examples/triad/app.hpp"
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
    const auto plan = [&](const std::string& variant) {
      const Config config{variant, testing::serial_space(), precision};
      return find_variant(variants(), config).plan(problem, config, {});
    };
    expect_failure(plan("copying"), "update");
    expect_failure(plan("copying"), "copy");
    expect_failure(plan("tuned"), "update");
  }
}

}  // namespace
}  // namespace quartet::triad
