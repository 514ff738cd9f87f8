#pragma once

#include "apps/kripke_sweep/options.hpp"
#include "apps/kripke_sweep/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::kripke_sweep {

class KripkeSweep : public StandardApp<Options, Problem> {
 public:
  KripkeSweep();
  std::vector<std::string> translate(std::vector<std::string> arguments) override;
  std::string epilogue(const Record& record) const override;

 private:
  Workload workload() const override;
  void vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const;
  Plan plan_with(const Tuning& tuning, const Config& config) const override;
};

}  // namespace quartet::kripke_sweep
