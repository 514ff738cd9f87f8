#include "apps/stencil3d/app.hpp"

namespace quartet::stencil3d {

Stencil3d::Stencil3d()
    : StandardApp({"stencil3d", "Finite differences for the heat and wave equations on a 3D box.",
                   "updates/s"},
                  variants()) {}

Workload Stencil3d::workload() const {
  std::vector<std::string> files = problem().input_paths;
  files.push_back(problem().output_path);
  return {problem().properties(),
          volume(problem().grid.size) * static_cast<double>(problem().steps), files};
}

Plan Stencil3d::plan_with(const Tuning& tuning, const Config& config) const {
  Plan plan = StandardApp::plan_with(tuning, config);
  plan.tuning.emplace_back("procs", problem().grid.procs);
  return plan;
}

}  // namespace quartet::stencil3d
