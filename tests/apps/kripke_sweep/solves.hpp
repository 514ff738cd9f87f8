#pragma once

#include <algorithm>

#include "apps/kripke_sweep/iteration.hpp"
#include "apps/kripke_sweep/variants/tuned/tuned.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/simd/widths.hpp"
#include "tests/support/support.hpp"

namespace quartet::kripke_sweep {

inline Config config_for(const Space& space = testing::serial_space(),
                         int bits = simd::widest_bits) {
  const int threads = space.is_serial() ? 1 : host_threads();
  return {"", space, Precision::float64, bits, threads, threads};
}

using Planner = Variant::Planner;

inline Plan plan_named(const std::string& name, const Problem& problem, Config config,
                       const Tuning& tuning) {
  config.variant = name;
  return find_variant(variants(), config).plan(problem, config, tuning);
}

inline Plan plan_classic(const Problem& problem, const Config& config, const Tuning& tuning) {
  return plan_named("classic", problem, config, tuning);
}
inline Plan plan_blas(const Problem& problem, const Config& config, const Tuning& tuning) {
  return plan_named("blas", problem, config, tuning);
}
inline Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning) {
  return plan_named("tuned", problem, config, tuning);
}

/// On a CPU, `tuned` runs its fused kernel for any problem that is made with these settings.
inline Settings always_fused() {
  Settings settings;
  settings.all_widths = true;
  return settings;
}

/// Returns the solver after one solve.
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
