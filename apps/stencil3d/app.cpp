#include "apps/stencil3d/app.hpp"

namespace quartet::stencil3d {

Stencil3d::Stencil3d()
    : StandardApp({"stencil3d", "Finite differences for the heat and wave equations on a 3D box.",
                   "updates/s"},
                  variants()) {}

Workload Stencil3d::workload() const {
  const double updates = volume(problem().grid.size) * static_cast<double>(problem().steps);
  return {problem().properties(), updates, problem().files};
}

}  // namespace quartet::stencil3d
