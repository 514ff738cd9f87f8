// The cost model that chooses the kernels of `tuned` on a CPU. Fusion fetches the moments again for
// each pair of octants, and pads the vectors. With few groups and few directions that costs more
// than a stored angular flux, which is then small.
#include "apps/kripke_sweep/variants/tuned/lanes.hpp"
#include "apps/kripke_sweep/variants/tuned/tuned.hpp"
#include "common/machine/model.hpp"

namespace quartet::kripke_sweep {
namespace {

// All the cycle counts were fitted to timings on the machine of docs/performance.md.

/// The cycles that the kernels of `classic` take for one zone.
double stored_cycles(const Problem& problem) {
  constexpr double per_unknown = 13;          // the sweep, in which each zone waits for the last
  constexpr double per_transform_term = 0.3;  // one term of L+ and one of L
  constexpr double per_moment = 4;
  constexpr double per_transfer = 0.6;
  const auto moments = static_cast<double>(problem.moments());
  const auto groups = static_cast<double>(problem.groups());
  const auto directions = static_cast<double>(problem.direction_count());
  return groups * (directions * (per_unknown + per_transform_term * moments) +
                   moments * (per_moment + per_transfer * groups));
}

/// The same for the fused kernel, on a rank that has `cache_bytes` of the last-level cache.
double fused_cycles(const Problem& problem, const Lanes& lanes, double cache_bytes) {
  constexpr double per_visit = 8;  // of a zone, by one octant and chunk
  constexpr double per_row = 120;
  constexpr double per_slot = 10;           // solve_zone; L+ and L add a cycle for each moment
  constexpr double per_fetched_value = 20;  // from memory, by all the octants
  const auto row = static_cast<double>(ceil_div(problem.grid.size[0], problem.grid.procs[0]));
  const double zones = volume(problem.grid.size) / volume(problem.grid.procs);
  const auto chunks = static_cast<double>(lanes.chunks);
  const double values = chunks * static_cast<double>(lanes.zone_stride);
  const double in_slots =
      static_cast<double>(lanes.slots) * (per_slot + static_cast<double>(problem.moments()));
  const bool fits_in_cache = 2 * sizeof(double) * values * zones <= cache_bytes;
  return octant_count * chunks * (per_visit + per_row / row + in_slots) +
         (fits_in_cache ? 0 : per_fetched_value * values);
}

}  // namespace

bool fusion_pays(const Problem& problem, const Config& config) {
  constexpr double least_gain = 1.15;  // the model is too rough to promise a smaller one
  // Ranks exchange faces in the order of their kernels, so all must make the same choice.
  const double cache_bytes = problem.world.reduce(
      Reduction::min,
      config.threads * MachineModel().last_level_bytes_per_thread(config.threads_on_node));
  return least_gain * fused_cycles(problem, Lanes(problem, config.simd_bits), cache_bytes) <
         stored_cycles(problem);
}

}  // namespace quartet::kripke_sweep
