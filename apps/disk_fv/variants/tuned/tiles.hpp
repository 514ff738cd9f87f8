#pragma once

// `tuned` on a GPU launches TileKernel once per time block. It is a header so that tests can run it
// on a CPU.

#include <string>
#include <utility>

#include "apps/disk_fv/variants/field_solver.hpp"
#include "apps/disk_fv/variants/tuned/tile_kernel.hpp"
#include "common/machine/model.hpp"

namespace quartet::disk_fv {

/// While all tiles run at once, launches cost the most and the overlap of tiles is free, so a small
/// problem takes more steps per launch. Both depths come from counting, and not from timings.
inline Index choose_tile_depth(const Problem& problem, const Tuning& tuning) {
  if (tuning.depth > deepest_tile) {
    throw bad_input("--depth cannot take effect: a GPU takes at most " +
                    std::to_string(deepest_tile) + " steps per launch");
  }
  constexpr Index deep = 16;
  constexpr Index shallow = 8;
  constexpr Index interior = tile_side - 2 * deep;
  const bool small = problem.disk.cells() / problem.world.size() <=
                     MachineModel::gpu_teams_at_once * interior * interior;
  return even_depth(problem.scheme.stages, tuning.depth.value_or(small ? deep : shallow));
}

template <class Exec, class Real>
class Tiles final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    const Subdomain subdomain = packed_subdomain(problem, choose_tile_depth(problem, tuning));
    Plan plan = plan_fields(problem, config, tuning, subdomain, count_spares(problem));
    plan.bytes += sizeof(Row) * static_cast<double>(subdomain.held_rows().size());
    plan.tuning.emplace_back("depth", subdomain.depth());
    return plan;
  }

  Tiles(const Problem& problem, const Config& config, const Tuning& tuning)
      : FieldSolver<Exec, Real>(problem, config,
                                packed_subdomain(problem, choose_tile_depth(problem, tuning))),
        held_(this->subdomain_.held_rows()),
        rows_(allocate_array<Row, Exec>("disk_fv::tuned::rows", held_.size())) {
    const Row* const first = &this->subdomain_.row(held_.begin);
    Kokkos::deep_copy(rows_, Kokkos::View<const Row*, Kokkos::HostSpace>(first, held_.size()));
    this->allocate_fields(tuning, count_spares(problem));
  }

  void solve(Meter& meter) override {
    if (this->problem_.scheme.is_rkl2()) {
      take_steps<true>(meter, this->fields_[3], this->fields_[4]);
    } else {
      take_steps<false>(meter, this->previous_, {});
    }
  }

 private:
  using typename FieldSolver<Exec, Real>::Field;

  /// Tiles read their neighbours' cells, so RKL2 cannot overwrite either of its two stages.
  static int count_spares(const Problem& problem) { return problem.scheme.is_rkl2() ? 2 : 0; }

  template <bool Legendre>
  void take_steps(Meter& meter, Field new_current, Field new_previous) {
    const Parts<Interval> parts = this->subdomain_.split_rows();
    this->march(meter, [&](const TimeBlock& time_block) {
      this->update_during_halo(meter, parts, [&](const Interval& stored) {
        this->time_update(meter, work(stored, time_block.depth),
                          [&] { update<Legendre>(stored, time_block, new_current, new_previous); });
      });
      std::swap(this->current_, new_current);
      if (Legendre) std::swap(this->previous_, new_previous);
    });
  }

  template <bool Legendre>
  void update(const Interval& stored, const TimeBlock& time_block, const Field& new_current,
              const Field& new_previous) const {
    // The inner part loads no row that is still arriving.
    const Interval loaded = stored.widened(time_block.depth).within(held_);
    TileKernel<Exec, Real, Legendre> kernel;
    kernel.rows =
        Kokkos::subview(rows_, std::pair{loaded.begin - held_.begin, loaded.end - held_.begin});
    kernel.first_loaded = static_cast<int>(loaded.begin);
    kernel.end_loaded = static_cast<int>(loaded.end);
    kernel.first_stored = static_cast<int>(stored.begin);
    kernel.end_stored = static_cast<int>(stored.end);
    kernel.depth = static_cast<int>(time_block.depth);
    kernel.first_stage = time_block.done + 1;
    kernel.c = static_cast<Real>(this->problem_.scheme.c);
    kernel.current = this->current_;
    kernel.previous = this->previous_;
    kernel.new_current = new_current;
    kernel.new_previous = new_previous;
    launch::for_teams<typename decltype(kernel)::Bounds>(
        update_kernel, Exec(), kernel.teams(this->problem_.disk.nz()), kernel);
  }

  /// Where tiles overlap, cells are computed more than once, but L2 serves their loads.
  Work work(const Interval& rows, Index depth) const {
    const Scheme& scheme = this->problem_.scheme;
    const double overlap = tile_side / static_cast<double>(tile_side - 2 * depth);
    return work_of(this->problem_.disk.cells_in(rows),
                   {overlap * overlap * static_cast<double>(depth) * scheme.flops_per_update(),
                    (scheme.is_rkl2() ? 4.0 : 2.0) * sizeof(Real)});
  }

  Interval held_;
  Array<Row, Exec> rows_;  ///< one for each row that the rank holds
};

}  // namespace quartet::disk_fv
