#include "apps/eemumu/variants/staged.hpp"

namespace quartet::eemumu {

template <class Exec, class Real>
using Staged = StagedSolver<Exec, Real, !runs_on_host<Exec>>;

Variant staged_variant() {
  return Variant::of<Staged>("staged", "madgraph4gpu's phases, each over a batch in memory")
      .with_simd()
      .accepting({"-p", "--batch", "--page"})
      .autotuned_by([](const Problem&, const Config&, TuningGrid<Tuning>& grid) {
        grid.vary("--page", &Tuning::page, {1, 4, 8, 16, 32, 128, 1024});
      });
}

}  // namespace quartet::eemumu
