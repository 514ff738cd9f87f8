#pragma once

// What the two halves of `tuned` share: fused.cpp for CPUs, and planes.cpp for GPUs.

#include "apps/kripke_sweep/app.hpp"

namespace quartet::kripke_sweep {

inline constexpr const char* tuned_summary =
    "L+, the sweep and L fused, with no stored angular flux";

/// Whether the fused kernel will be faster on a CPU than those of `classic`. Collective.
bool fusion_pays(const Problem& problem, const Config& config);

/// The GPU's half in Kokkos's default space, whatever that is, so that its tests need no GPU.
Plan plan_planes(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::kripke_sweep
