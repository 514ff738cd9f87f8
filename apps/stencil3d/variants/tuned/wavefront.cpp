// `tuned` on a CPU: a halo exchange and then several steps in each pass over memory.
#include <Kokkos_Core.hpp>

#include "apps/stencil3d/field_solver.hpp"
#include "apps/stencil3d/variants/tuned/blocking.hpp"
#include "apps/stencil3d/variants/tuned/bricks.hpp"
#include "apps/stencil3d/variants/variants.hpp"
#include "common/grid/time_blocks.hpp"

namespace quartet::stencil3d {
namespace {

template <class Real, class Exec>
class WavefrontSolver final : public FieldSolver<Real, Exec> {
 public:
  WavefrontSolver(const Exec& exec, const Problem& problem, const Blocking& blocking, int simd_bits)
      : FieldSolver<Real, Exec>(exec, problem, blocking.layout),
        blocking_(blocking),
        grid_(problem.scheme, problem.grid, blocking.layout),
        kernel_(find_brick_kernel<Real>(problem.scheme, blocking.layout, simd_bits)),
        halo_(exec, problem.grid, blocking.layout, blocking.halo) {
    for (int side = 0; side < 2; ++side)
      x_is_cut_[side] = problem.grid.is_cut(blocking.layout.axes[0], side);
    for (Index shortfall = 0; shortfall < std::min<Index>(2, blocking.depth); ++shortfall) {
      passes_[shortfall] = plan_pass(blocking.axes, blocking.cores, blocking.depth - shortfall);
      work_[shortfall] = work_of(passes_[shortfall]);
    }
  }

  void prepare() override {
    FieldSolver<Real, Exec>::prepare();
    if (this->problem_.scheme.is_wave()) halo_.exchange(this->courant2_.data(), Parity::even);
  }

  void solve(Meter& meter) override {
    for_each_time_block(this->problem_.steps, blocking_.depth, meter, [&](Index depth) {
      const Index shortfall = blocking_.depth - depth;
      if (this->problem_.world.size() > 1) exchange_halos(meter);
      meter.time(update_kernel, work_[shortfall], [&] { advance(passes_[shortfall]); });
    });
  }

 private:
  void exchange_halos(Meter& meter) {
    meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.data()); });
    if (!this->problem_.scheme.is_wave() || blocking_.depth == 1) return;
    meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->previous_.data()); });
  }

  void advance(const Pass& pass) {
    if (blocking_.strips > 1) return advance_in_strips();
    for (const std::vector<Zone>& zones : pass.phases) {
      if (zones.empty()) continue;
      Kokkos::parallel_for("stencil3d::tuned::update",
                           Range<Exec>(this->exec_, 0, zones.size()).set_chunk_size(1),
                           [&](Index zone) { advance(zones[zone], pass.depth); });
      this->exec_.fence();
    }
    if (pass.depth % 2 == 1) this->swap_fields();
  }

  void advance(const Zone& zone, Index depth) const {
    Real* const fields[2] = {this->current_.data(), this->previous_.data()};
    const auto update_tile = [&](Index step, const Interval& along_y, const Interval& along_z) {
      const Interval bricks = bricks_to_update(depth - 1 - step);
      for_each_piece(blocking_.axes[1], along_z, [&](const Interval& z) {
        for_each_piece(blocking_.axes[0], along_y, [&](const Interval& y) {
          kernel_(grid_, {fields[step % 2], fields[1 - step % 2], this->courant2_.data(), bricks,
                          with_leftover_rows(0, y), with_leftover_rows(1, z)});
        });
      });
    };
    for_each_tile(zone, depth, blocking_.tiling, update_tile);
  }

  /// One step, with each thread on a stretch of all the pencils.
  void advance_in_strips() {
    const auto update = [&](const Interval& bricks, bool ends_rows) {
      kernel_(grid_, {this->current_.data(), this->previous_.data(), this->courant2_.data(), bricks,
                      with_leftover_rows(0, {0, blocking_.axes[0].length}),
                      with_leftover_rows(1, {0, blocking_.axes[1].length}), ends_rows});
    };
    const Index bricks = bricks_to_update(0).end;
    const Index strips = blocking_.strips;
    Kokkos::parallel_for(
        "stencil3d::tuned::update", Range<Exec>(this->exec_, 0, strips).set_chunk_size(1),
        [&](Index strip) {
          update({share_begin(bricks, strips, strip), share_begin(bricks, strips, strip + 1)},
                 false);
        });
    this->exec_.fence();
    update({}, true);
    this->swap_fields();
  }

  /// A halo along x is advanced as far out as the remaining steps will read.
  Interval bricks_to_update(Index steps_left) const {
    const Layout& layout = blocking_.layout;
    const Index reach = steps_left * layout.rows;
    return {x_is_cut_[0] ? floor_div(-reach, layout.lanes) : 0,
            ceil_div(layout.cells_along(0) + (x_is_cut_[1] ? reach : 0), layout.lanes)};
  }

  Interval with_leftover_rows(int axis, Interval pencils) const {
    const Axis& line = blocking_.axes[axis];
    if (line.high != Side::halo && pencils.end == line.length) {
      pencils.end = ceil_div(blocking_.layout.cells_along(axis + 1), blocking_.layout.rows);
    }
    return pencils;
  }

  /// Halos that are advanced count too; lanes and rows that only pad a brick do not.
  Work work_of(const Pass& pass) const {
    const Scheme& scheme = this->problem_.scheme;
    const Index halo_cells = (x_is_cut_[0] + x_is_cut_[1]) * (pass.depth - 1) * scheme.radius / 2;
    const double pencil_cells =
        (volume(blocking_.layout.extent) +
         static_cast<double>(halo_cells * blocking_.layout.cells_along(1) *
                             blocking_.layout.cells_along(2))) /
        static_cast<double>(blocking_.axes[0].length * blocking_.axes[1].length);
    // Every field is read, and those that a step wrote go back.
    const double words = scheme.field_count() + (pass.depth > 1 ? 2 : 1);
    Work work;
    for (const std::vector<Zone>& zones : pass.phases) {
      for (const Zone& zone : zones) {
        work.flops += pencil_updates(zone, pass.depth) * pencil_cells * scheme.flops_per_update();
        work.bytes += pencils_fetched(zone, pass.depth, blocking_.tiling.band) * pencil_cells *
                      words * sizeof(Real);
      }
    }
    return work;
  }

  Blocking blocking_;
  BrickGrid<Real> grid_;
  BrickKernel<Real> kernel_;
  Halo<Real, Exec> halo_;
  std::array<bool, 2> x_is_cut_{};
  std::array<Pass, 2> passes_;  ///< of the full depth, and one step short
  std::array<Work, 2> work_;
};

}  // namespace

Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning) {
  if (config.space.on_device) return plan_stream(problem, config, tuning);
  const Blocking blocking = choose_blocking(problem, config, tuning);
  const Index radius = problem.scheme.radius;
  Plan plan = start_plan(problem, config, blocking.layout, blocking.halo);
  std::string storage;
  Index3 zones{};
  const Index3 zones_by_direction{blocking.strips, blocking.cores[0], blocking.cores[1]};
  for (const int axis : blocking.layout.axes) {
    zones[axis] = zones_by_direction[storage.size()];
    storage += "xyz"[axis];
  }
  plan.tuning = {{"depth", blocking.depth},
                 {"block", blocking.tiling.tile * radius},
                 {"band", blocking.tiling.band * radius},
                 {"zones", zones},
                 {"storage", storage}};
  plan.allocate = [&problem, blocking, config] {
    return with_real(problem.precision, [&](auto zero) {
      return with_space<Where::host>(config.space, [&](auto exec) -> std::unique_ptr<Solver> {
        return std::make_unique<WavefrontSolver<decltype(zero), decltype(exec)>>(
            exec, problem, blocking, config.simd_bits);
      });
    });
  };
  return plan;
}

}  // namespace quartet::stencil3d
