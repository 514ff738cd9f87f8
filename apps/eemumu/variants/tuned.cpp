#include "apps/eemumu/variants/tuned.hpp"

namespace quartet::eemumu {

template <class Exec, class Real>
using Tuned = TunedSolver<Exec, Real, !runs_on_host<Exec>>;

Variant tuned_variant() {
  return Variant::of<Tuned>("tuned", "the same steps fused, in L1 or in registers")
      .with_simd()
      .accepting_with("--common", "--batch")
      .accepting_with("--read", "--page");
}

}  // namespace quartet::eemumu
