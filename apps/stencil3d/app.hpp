#pragma once

#include "apps/stencil3d/options.hpp"
#include "apps/stencil3d/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::stencil3d {

class Stencil3d : public StandardApp<Options, Problem> {
 public:
  Stencil3d();

 private:
  Workload workload() const override;
  void vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const;
  Plan plan_with(const Tuning& tuning, const Config& config) const override;
};

}  // namespace quartet::stencil3d
