#pragma once

#include "apps/kripke_sweep/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::kripke_sweep {

Plan plan_classic(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_blas(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning);

/// What tuned nearly always becomes on a CPU.
Plan plan_fused(const Problem& problem, const Config& config, const Tuning& tuning);
/// What tuned becomes on a GPU. It runs in any space, so that tests need none.
Plan plan_planes(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::kripke_sweep
