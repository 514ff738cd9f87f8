#pragma once

#include "apps/stencil3d/coefficients.hpp"
#include "apps/stencil3d/problem.hpp"
#include "apps/stencil3d/reference_rows.hpp"
#include "common/grid/halo_plan.hpp"
#include "common/harness/app.hpp"

namespace quartet::stencil3d {

Plan plan_native(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_plain(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_mdrange(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_team(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning);

// What native and tuned become on a GPU.
Plan plan_native_cuda(const Problem& problem, const Config& config);
Plan plan_stream(const Problem& problem, const Config& config, const Tuning& tuning);

// Rows of the kernel table.
inline constexpr const char* update_kernel = "update";
inline constexpr const char* halo_kernel = "halo";

/// The kernels and the memory of a variant with this layout and halo; it adds the rest.
inline Plan start_plan(const Problem& problem, const Config& config, const Layout& layout,
                       const HaloShape& halo) {
  require_resolved_step(problem.scheme, problem.precision);
  const int word = bytes_of(problem.precision);
  const auto edges = static_cast<double>(layout.extent[0] + layout.extent[1] + layout.extent[2]);
  const double rows_at_once =
      std::min<double>(config.threads, static_cast<double>(layout.extent[1] * layout.extent[2]));
  // The modes' sines, and the rows that set-up and validation work on.
  const double tables = 8 * (4 * edges + 7 * rows_at_once * static_cast<double>(layout.extent[0]));
  const double reference = problem.has_exact_solution() ? 0 : ReferenceRows::bytes(problem);
  Plan plan;
  plan.kernels = {{update_kernel}, {halo_kernel, problem.world.size() > 1}};
  plan.bytes = static_cast<double>(layout.size) * word * problem.scheme.field_count() + tables +
               reference + HaloPlan::most_bytes(problem.grid, halo, word) +
               HaloPlan::most_bytes(problem.grid, HaloShape::faces(problem.scheme.radius), word);
  return plan;
}

}  // namespace quartet::stencil3d
