#include "tests/support/broken_kernel.hpp"

#include <fmt/format.h>

#include "apps/disk_fv/variants/field_plan.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/disk_fv/harness.hpp"

namespace quartet::disk_fv {
namespace {

using testing::Fault;

struct Subject {
  std::string name;
  Integrator integrator;
  std::vector<std::string> kernels;
};

const std::vector<Subject> subjects{{"native", Integrator::euler, {update_kernel, copy_kernel}},
                                    {"gather", Integrator::euler, {update_kernel}},
                                    {"compact", Integrator::euler, {update_kernel}},
                                    {"spmv", Integrator::euler, {update_kernel}},
                                    {"tuned", Integrator::euler, {update_kernel}},
                                    {"tuned", Integrator::rkl2, {update_kernel, blend_kernel}},
                                    {"tiles", Integrator::euler, {update_kernel}},
                                    {"tiles", Integrator::rkl2, {update_kernel, blend_kernel}}};

std::vector<Fault> faults_of(const Subject& subject) {
  std::vector<Fault> faults;
  for (const std::string& kernel : subject.kernels) {
    faults.push_back({kernel, 0});
    faults.push_back({kernel, 0, 2, 2});
    faults.push_back({kernel, 0.9, 2, 2});
  }
  if (testing::world().size() > 1) {
    // An exchange has two calls, and the first exchange changes nothing.
    faults.push_back({halo_kernel, 0});
    faults.push_back({halo_kernel, 0, 4, 4});
  }
  return faults;
}

void expect_failure(const Case& given, const Fault& fault) {
  SCOPED_TRACE(fmt::format("{}: {} keeps {} of its stores in {} calls", given.description(),
                           fault.kernel, fault.share_done, fault.calls));
  const Problem problem = given.problem();
  const testing::BrokenSolve outcome =
      testing::solve_with_fault(given.plan(problem), fault, problem.world);
  EXPECT_GT(outcome.damaged_calls, 0);
  EXPECT_THAT(outcome.failed_checks, ::testing::Contains("every cell"));
}

Case case_for(const Subject& subject, Index nz, Precision precision) {
  Case given(nz);
  given.config.variant = subject.name;
  given.config.precision = precision;
  given.config.simd_bits = simd::widest_bits;
  given.options.integrator = subject.integrator;
  return given;
}

void expect_every_fault_to_fail(Index nz, double t_final, Index super_steps) {
  for (const Subject& subject : subjects) {
    for (const Precision precision : {Precision::float64, Precision::float32}) {
      Case given = case_for(subject, nz, precision);
      given.options.t_final = t_final;
      given.options.tuning.depth = 2;  // so that a short run has several time blocks
      if (subject.integrator == Integrator::rkl2) given.options.super_steps = super_steps;
      EXPECT_TRUE(given.solve().passed()) << given.description();
      for (const Fault& fault : faults_of(subject)) expect_failure(given, fault);
    }
  }
}

TEST(BrokenKernel, FailsAShortRun) { expect_every_fault_to_fail(21, 8 * euler_dt(21), 3); }

TEST(BrokenKernel, FailsAShortRunOnALargeGrid) {
  expect_every_fault_to_fail(300, 8 * euler_dt(300), 3);
}

TEST(BrokenKernel, FailsARunThatEndsNearZero) { expect_every_fault_to_fail(8, 0.8, 50); }

TEST(BrokenKernel, OneTimeBlockFailsTheDefaultProblemInFloat) {
  for (const Subject& subject : subjects) {
    if (subject.name != "tuned") continue;
    expect_failure(case_for(subject, 257, Precision::float32), {update_kernel, 0.5, 20, 2});
  }
}

}  // namespace
}  // namespace quartet::disk_fv
