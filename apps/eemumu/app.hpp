#pragma once

#include "apps/eemumu/options.hpp"
#include "apps/eemumu/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::eemumu {

class Eemumu : public StandardApp<Options, Problem> {
 public:
  Eemumu();
  std::vector<std::string> translate(std::vector<std::string> arguments) override;
  std::string epilogue(const Record& record) const override;

 private:
  Workload workload() const override;
  void vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const;
  Plan plan_with(const Tuning& tuning, const Config& config) const override;
};

}  // namespace quartet::eemumu
