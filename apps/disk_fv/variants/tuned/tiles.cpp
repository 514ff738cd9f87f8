#include "apps/disk_fv/variants/tuned/tiles.hpp"

namespace quartet::disk_fv {

Variant tiles_variant() {
  return Variant::of<Tiles, Where::device>("tuned", "GPU tiles, with temporal blocking")
      .accepting({"--integrator rkl2", "--depth"})
      .autotuned_by([](const Problem&, const Config&, TuningGrid<Tuning>& grid) {
        grid.vary("--depth", &Tuning::depth, {4, 6, 8, 12, 16, 20, 24});
      });
}

}  // namespace quartet::disk_fv
