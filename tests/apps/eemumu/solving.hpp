#pragma once

// Runs a variant in this process, on all its ranks.

#include <string>
#include <vector>

#include "common/kokkos_ext/allocations.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/eemumu/test_solvers.hpp"
#include "tests/support/support.hpp"

namespace quartet::eemumu {

inline Config config_of(const std::string& variant, Precision precision = Precision::float64,
                        int bits = simd::widest_bits, const Space& space = testing::host_space()) {
  Config config;
  config.variant = variant;
  config.space = space;
  config.precision = precision;
  config.simd_bits = bits;
  config.threads = host_threads();
  return config;
}

inline Plan plan_of(const Problem& problem, const Config& config, bool as_gpu = false) {
  return find_variant(as_gpu ? gpu_variants_on_host() : variants(), config)
      .plan(problem, config, problem.options.tuning);
}

/// Solves twice, as sampling does.
inline Verdict solve(const Plan& plan) {
  const auto solver = plan.allocate();
  solver->prepare();
  for (int turn = 0; turn < 2; ++turn) {
    std::atomic<double> progress{0};
    Meter meter(plan.kernels, progress);
    solver->reset();
    const Index allocated = allocations::count();
    solver->solve(meter);
    EXPECT_EQ(allocations::count(), allocated);
  }
  return solver->validate();
}

inline Verdict solve(const Options& options, const Config& config, bool as_gpu = false) {
  const Problem problem(options, Settings{}, testing::world());
  return solve(plan_of(problem, config, as_gpu));
}

inline std::vector<std::string> failures(const Verdict& verdict) {
  std::vector<std::string> names;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

}  // namespace quartet::eemumu
