#pragma once

#include "apps/disk_fv/options.hpp"
#include "apps/disk_fv/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::disk_fv {

class DiskFv : public StandardApp<Options, Problem> {
 public:
  DiskFv();
  std::string epilogue(const Record& record) const override;

 private:
  Workload workload() const override;
  void vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const;
  Plan plan_with(const Tuning& tuning, const Config& config) const override;
};

}  // namespace quartet::disk_fv
