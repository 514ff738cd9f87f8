#pragma once

// `tuned` on a GPU: deep ghosts, and then one launch of StreamKernel, per pass. It is a template
// over the space so that tests can run it on a CPU.

#include <algorithm>
#include <limits>

#include "apps/stencil3d/field_solver.hpp"
#include "apps/stencil3d/variants/tuned/stream_kernel.hpp"
#include "apps/stencil3d/variants/variants.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/kokkos_ext/launch/launch.hpp"

namespace quartet::stencil3d {

struct Streaming {
  Index depth = 1;
  Index planes_per_team = 1;
  Layout layout;
  HaloShape halo;
};

template <class Shape, class Real, int Depth = deepest_stream(Shape::is_wave, Shape::radius),
          class Action>
void with_stream_depth(Index depth, const Step<Real>& step, Index planes_per_team,
                       Action&& action) {
  if constexpr (Depth > 1) {
    if (depth < Depth)
      return with_stream_depth<Shape, Real, Depth - 1>(depth, step, planes_per_team, action);
  }
  action(StreamKernel<Shape, Real, Depth>{step, planes_per_team});
}

/// Calls `action` with the StreamKernel that takes so many steps.
template <class Real, class Action>
void with_stream_kernel(const Scheme& scheme, Index depth, const Step<Real>& step,
                        Index planes_per_team, Action&& action) {
  with_stencil(scheme, [&](auto shape) {
    with_stream_depth<decltype(shape)>(depth, step, planes_per_team, action);
  });
}

template <class Real, class Exec>
class StreamSolver final : public FieldSolver<Real, Exec> {
 public:
  StreamSolver(const Exec& exec, const Problem& problem, const Config& config,
               const Streaming& streaming)
      : FieldSolver<Real, Exec>(exec, problem, streaming.layout),
        streaming_(streaming),
        halo_(exec, problem.grid, streaming.layout, streaming.halo, stages_messages(config)) {}

  void solve(Meter& meter) override {
    for_each_time_block(this->problem_.steps, streaming_.depth, meter, [&](Index depth) {
      meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.data()); });
      with_stream_kernel(this->problem_.scheme, depth, this->next_step(),
                         streaming_.planes_per_team,
                         [&](const auto& kernel) { run(kernel, depth, meter); });
      this->swap_fields();
    });
  }

 private:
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
      launch::for_teams<typename Kernel::Bounds>("stencil3d::tuned::update", this->exec_, teams,
                                                 kernel);
    });
  }

  Streaming streaming_;
  Halo<Real, Exec> halo_;
};

inline Streaming choose_streaming(const Problem& problem, const Tuning& tuning) {
  const Scheme& scheme = problem.scheme;
  const Index deepest = deepest_stream(scheme.is_wave(), scheme.radius);
  if (tuning.depth > deepest) {
    throw bad_input("--depth cannot take effect: on a GPU this stencil takes at most " +
                    std::to_string(deepest) + " per pass");
  }
  Streaming streaming;
  // A fourth step saves less traffic than its wider overlap costs.
  streaming.depth = even_depth(problem.steps, tuning.depth.value_or(std::min<Index>(deepest, 3)));
  const Index ghosts = streaming.depth * scheme.radius;
  const Index3 extent = problem.grid.block().extent;
  // Long runs along z amortise filling the registers, but a GPU needs some thousand teams.
  const Index tiles = ceil_div(extent[0], 32) * ceil_div(extent[1], 32);
  streaming.planes_per_team =
      tuning.block.value_or(std::clamp<Index>(extent[2] * tiles / 1024, 2 * ghosts, 64));
  streaming.layout = Layout::natural(extent, ghosts, 128 / bytes_of(problem.precision));
  streaming.halo = {ghosts, ghosts, streaming.depth > 1, false};
  problem.world.together([&] {
    if (streaming.layout.slab_stride <= std::numeric_limits<int>::max()) return;
    throw bad_input(
        "variant tuned on a GPU needs planes of under 2^31 cells; make z the long axis");
  });
  return streaming;
}

template <class Exec>
Plan plan_stream_on(const Exec& exec, const Problem& problem, const Config& config,
                    const Tuning& tuning) {
  const Streaming streaming = choose_streaming(problem, tuning);
  Plan plan = start_plan(problem, config, streaming.layout, streaming.halo);
  plan.tuning = {{"depth", streaming.depth}, {"block", streaming.planes_per_team}};
  with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    const auto step = Step<Real>::on(streaming.layout, problem.scheme, nullptr, nullptr, nullptr);
    with_stream_kernel(problem.scheme, streaming.depth, step, streaming.planes_per_team,
                       [&](const auto& kernel) {
                         const launch::Teams teams = kernel.teams();
                         problem.world.together([&] { launch::require_valid(teams); });
                         plan.tuning.insert(plan.tuning.end(),
                                            {{"team", teams.each.threads.as_array()},
                                             {"teams", teams.count.as_array()},
                                             {"scratch_bytes", Index{teams.each.scratch_bytes}}});
                       });
    plan.allocate = [exec, &problem, config, streaming] {
      return std::make_unique<StreamSolver<Real, Exec>>(exec, problem, config, streaming);
    };
  });
  return plan;
}

}  // namespace quartet::stencil3d
