#pragma once

#include <vector>

#include "apps/kripke_sweep/options.hpp"
#include "apps/kripke_sweep/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::kripke_sweep {

using Variant = quartet::Variant<Problem, Tuning>;

/// The VARIANTS of CMakeLists.txt, the baseline first.
std::vector<Variant> variants();

/// The baseline, whose kernels `tuned` runs for the smallest problems.
Variant classic_variant();

/// What --autotune tries, unless a variant has something better to vary.
void vary_group_sets(const Problem& problem, const Config& config, TuningGrid<Tuning>& grid);

class KripkeSweep : public StandardApp<Options, Problem> {
 public:
  KripkeSweep();
  std::vector<std::string> translate(std::vector<std::string> arguments) override;
  std::string epilogue(const Record& record) const override;

 private:
  Workload workload() const override;
  Plan plan_with(const Tuning& tuning, const Config& config) const override;
};

}  // namespace quartet::kripke_sweep
