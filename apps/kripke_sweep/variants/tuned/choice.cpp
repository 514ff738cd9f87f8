// Which method `tuned` is.
#include "apps/kripke_sweep/variants/tuned/lanes.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"

namespace quartet::kripke_sweep {
namespace {

/// Fusion fetches the moments again for each pair of octants, and pads the lanes. With few groups
/// and few directions, that costs more than a stored angular flux, which is then small. The figures
/// are rough cycles per zone, and the same on every rank.
bool fusion_pays(const Problem& problem, const Lanes& lanes) {
  constexpr double cache_bytes = 16e6;
  const auto moments = static_cast<double>(problem.moments());
  const auto groups = static_cast<double>(problem.groups());
  const auto directions = static_cast<double>(problem.direction_count());
  const double stored = groups * (directions * (13 + 0.3 * moments) + moments * (4 + 0.6 * groups));

  const auto row = static_cast<double>(ceil_div(problem.grid.size[0], problem.grid.procs[0]));
  const double zones = volume(problem.grid.size) / volume(problem.grid.procs);
  const auto chunks = static_cast<double>(lanes.chunks);
  const double values = chunks * static_cast<double>(lanes.zone_stride);
  const double sweeping =
      octant_count * chunks * (8 + 120 / row + static_cast<double>(lanes.slots) * (10 + moments));
  const double fetching = 2 * sizeof(double) * values * zones > cache_bytes ? 20 * values : 0;
  return 1.15 * (sweeping + fetching) < stored;
}

}  // namespace

Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning) {
  if (config.space.on_device) return plan_planes(problem, config, tuning);
  // --simd asks for the fused kernel at every width, since classic leaves vectors to the compiler.
  const bool fused =
      problem.simd_width_given || fusion_pays(problem, Lanes(problem, config.simd_bits));
  Plan plan = fused ? plan_fused(problem, config, tuning)
                    : plan_classic(problem, config, {tuning.group_sets, tuning.direction_sets, {}});
  plan.tuning.emplace_back("fused", fused);
  return plan;
}

}  // namespace quartet::kripke_sweep
