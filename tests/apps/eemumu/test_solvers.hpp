#pragma once

// Ways to run the variants that only tests have. They are compiled apart, since they need Kokkos.

#include "apps/eemumu/app.hpp"
#include "apps/eemumu/variants/stages.hpp"

namespace quartet::eemumu {

/// `staged` and `tuned` with a GPU's kernels and copies, run on a CPU.
std::vector<Variant> gpu_variants_on_host();

/// The plan of `staged` or `tuned` on the host's parallel space, with other SIMD loops.
template <class Real>
Plan plan_with_stages(const Problem& problem, const Config& config, const Stages<Real>& stages);

}  // namespace quartet::eemumu
