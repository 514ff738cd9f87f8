#pragma once

// `tuned` on a GPU. Each time block fills deep ghosts, and then launches StreamKernel once. It is
// in a header so that tests can run it on a CPU too.

#include <algorithm>
#include <limits>

#include "apps/stencil3d/variants/field_solver.hpp"
#include "apps/stencil3d/variants/tuned/stream_kernel.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/kokkos_ext/launch/launch.hpp"
#include "common/machine/model.hpp"

namespace quartet::stencil3d {

/// How `tuned` stores and traverses this rank's block on a GPU.
struct Streaming {
  Streaming(const Problem& problem, const Tuning& tuning) {
    constexpr Index usual_depth = 3;  // a fourth step saves less traffic than its overlap costs
    constexpr Index most_planes = 64;
    const Scheme& scheme = problem.scheme;
    const Index deepest = deepest_stream(scheme.is_wave(), scheme.radius);
    if (tuning.depth > deepest) {
      throw bad_input("--depth cannot take effect: on a GPU this stencil takes at most " +
                      std::to_string(deepest) + " per time block");
    }
    depth = even_depth(problem.steps, tuning.depth.value_or(std::min(deepest, usual_depth)));
    const Index ghosts = depth * scheme.radius;
    const Index3 extent = problem.grid.block().extent;
    // A long run along z pays for filling the registers, but there must be teams to fill the GPU.
    const Index tiles = ceil_div(extent[0], stream_width) * ceil_div(extent[1], stream_width);
    planes_per_team = tuning.block.value_or(
        std::clamp(extent[2] * tiles / MachineModel::gpu_teams_to_fill, 2 * ghosts, most_planes));
    layout =
        Layout::natural(extent, ghosts, MachineModel::gpu_line_bytes / bytes_of(problem.precision));
    halo = {ghosts, ghosts, depth > 1, false};
  }

  Index depth;  ///< the most steps in a time block
  Index planes_per_team;
  Layout layout;
  HaloShape halo;
};

template <class Exec, class Real>
class StreamSolver final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    const Streaming streaming(problem, tuning);
    launch::Teams teams;
    problem.world.together([&] {
      if (streaming.layout.slab_stride > std::numeric_limits<int>::max()) {
        throw bad_input(
            "variant tuned on a GPU needs planes of under 2^31 cells; make z the long axis");
      }
      with_kernel(problem.scheme, streaming.depth, {streaming.layout, {}},
                  streaming.planes_per_team, [&](const auto& kernel) { teams = kernel.teams(); });
      launch::require_valid(teams);
    });
    const Properties choices{{"depth", streaming.depth},
                             {"block", streaming.planes_per_team},
                             {"team", teams.each.threads.as_array()},
                             {"teams", teams.count.as_array()},
                             {"scratch_bytes", Index{teams.each.scratch_bytes}}};
    Plan plan = plan_fields(problem, streaming.layout, streaming.halo, config.threads, choices);
    plan.allocate = [&problem, config, streaming] {
      return std::make_unique<StreamSolver>(problem, config, streaming);
    };
    return plan;
  }

  StreamSolver(const Problem& problem, const Config& config, const Streaming& streaming)
      : FieldSolver<Exec, Real>(problem, streaming.layout),
        streaming_(streaming),
        halo_(this->exec_, problem.grid, this->layout_, streaming.halo, stages_messages(config)) {}

  void solve(Meter& meter) override {
    for_each_time_block(this->problem_.steps, streaming_.depth, meter, [&](Index depth) {
      meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.device); });
      with_kernel(this->problem_.scheme, depth, this->next_step(), streaming_.planes_per_team,
                  [&](const auto& kernel) { run(kernel, depth, meter); });
      this->swap_fields();
    });
  }

 private:
  using Values = Array<Real, Exec>;

  /// Calls `action` with the StreamKernel that takes `depth` steps of the scheme.
  template <class Action>
  static void with_kernel(const Scheme& scheme, Index depth, const Step<Real, Values>& step,
                          Index planes_per_team, const Action& action) {
    with_stencil(scheme, [&](auto shape) {
      with_stream_kernel<decltype(shape)>(depth, step, planes_per_team, action);
    });
  }

  template <class Kernel>
  void run(const Kernel& kernel, Index depth, Meter& meter) const {
    const Scheme& scheme = this->problem_.scheme;
    const Index3& extent = streaming_.layout.extent;
    const launch::Teams teams = kernel.teams();
    // Overlaps and the planes that fill the registers are computed too. L2 serves their loads.
    const Index planes = extent[2] + teams.count.z * 2 * depth * scheme.radius;
    const double updates =
        volume({teams.count.x * Kernel::width, teams.count.y * Kernel::height, planes * depth});
    const Work work{updates * scheme.flops_per_update(),
                    volume(extent) * scheme.words_per_update(false) * sizeof(Real)};
    meter.time(update_kernel, work, [&] {
      launch::for_teams<typename Kernel::Bounds>(update_kernel, this->exec_, teams, kernel);
    });
  }

  Streaming streaming_;
  Halo<Real, Exec> halo_;
};

}  // namespace quartet::stencil3d
