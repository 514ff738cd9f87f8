#pragma once

// Runs a variant in this process, on all its ranks.

#include <string>
#include <vector>

#include "common/kokkos_ext/allocations.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/eemumu/gpu_on_host.hpp"
#include "tests/support/support.hpp"

namespace quartet::eemumu {

inline Method method_of(const std::string& variant, Precision precision = Precision::float64,
                        int bits = simd::widest_bits, Space space = testing::host_space()) {
  const Events events = std::string(variant) == "tuned" ? Events::generated_in_tiles : Events::any;
  return {{variant, space, precision, bits, host_threads()}, stages_of(bits, events), std::nullopt};
}

inline Plan plan_of(const Problem& problem, const Method& method, bool as_gpu) {
  const auto plan_on_cpu = method.config.variant == "tuned" ? plan_tuned : plan_staged;
  return (as_gpu ? plan_as_gpu : plan_on_cpu)(problem, method);
}

/// Solves twice, as sampling does.
inline Verdict solve(const Options& options, const Method& method, bool as_gpu = false) {
  const Problem problem(options, Settings{}, testing::world());
  const Plan plan = plan_of(problem, method, as_gpu);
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

inline std::vector<std::string> failures(const Verdict& verdict) {
  std::vector<std::string> names;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

}  // namespace quartet::eemumu
