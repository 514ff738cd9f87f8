#include "apps/stencil3d/variants/tuned/stream.hpp"

namespace quartet::stencil3d {

Variant stream_variant() {
  return Variant::of<StreamSolver, Where::device>("tuned", "2.5D blocking with temporal blocking")
      .accepting({"--depth", "--block"})
      .autotuned_by([](const Problem&, const Config&, TuningGrid<Tuning>& grid) {
        grid.vary("--depth", &Tuning::depth, {1, 2, 3, 4});
        grid.vary("--block", &Tuning::block, {16, 32, 64, 128});
      });
}

}  // namespace quartet::stencil3d
