#pragma once

#include <algorithm>

#include "apps/kripke_sweep/iteration.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/support/support.hpp"

namespace quartet::kripke_sweep {

inline Config config_for(Space space = built_spaces()[0], int bits = simd::widest_bits) {
  const int threads = space.is_serial() ? 1 : host_threads();
  return {"", space, Precision::float64, bits, threads, threads};
}

/// After one solve.
inline std::unique_ptr<SourceIteration> solved(const Plan& plan) {
  std::unique_ptr<SourceIteration> solver(static_cast<SourceIteration*>(plan.allocate().release()));
  solver->prepare();
  solver->reset();
  std::atomic<double> progress{0};
  Meter meter(plan.kernels, progress);
  solver->solve(meter);
  return solver;
}

inline std::vector<double> result_of(const Verdict& verdict, const std::string& name) {
  const auto found = std::find_if(verdict.result.begin(), verdict.result.end(),
                                  [&](const auto& property) { return property.first == name; });
  return std::get<std::vector<double>>(verdict.result.at(found - verdict.result.begin()).second);
}

}  // namespace quartet::kripke_sweep
