// `tuned` on a CPU: each time block exchanges halos, and then takes several steps in one trip
// through memory. schedule.hpp gives the order of the work, and bricks.hpp the SIMD kernel.
#include <Kokkos_Core.hpp>

#include "apps/stencil3d/variants/field_solver.hpp"
#include "apps/stencil3d/variants/tuned/blocking.hpp"
#include "apps/stencil3d/variants/tuned/bricks.hpp"
#include "common/grid/time_blocks.hpp"

namespace quartet::stencil3d {
namespace {

template <class Exec, class Real>
class WavefrontSolver final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    const Blocking blocking = choose_blocking(problem, config, tuning);
    Plan plan =
        plan_fields(problem, blocking.layout, blocking.halo, config.threads, blocking.properties());
    plan.allocate = [&problem, blocking, config] {
      return std::make_unique<WavefrontSolver>(problem, blocking, config.simd_bits);
    };
    return plan;
  }

  WavefrontSolver(const Problem& problem, const Blocking& blocking, int simd_bits)
      : FieldSolver<Exec, Real>(problem, blocking.layout),
        blocking_(blocking),
        grid_(problem.scheme, problem.grid, blocking.layout),
        kernel_(find_brick_kernel<Real>(problem.scheme, blocking.layout, simd_bits)),
        halo_(this->exec_, problem.grid, blocking.layout, blocking.halo) {
    for (Index shortfall = 0; shortfall < std::min<Index>(2, blocking.depth); ++shortfall) {
      time_blocks_[shortfall] =
          plan_time_block(blocking.axes, blocking.parts, blocking.depth - shortfall);
      work_[shortfall] = work_of(time_blocks_[shortfall]);
    }
  }

  void prepare() override {
    FieldSolver<Exec, Real>::prepare();
    if (this->problem_.scheme.is_wave()) halo_.exchange(this->courant2_.device, Parity::even);
  }

  void solve(Meter& meter) override {
    for_each_time_block(this->problem_.steps, blocking_.depth, meter, [&](Index depth) {
      const Index shortfall = blocking_.depth - depth;
      if (this->problem_.world.size() > 1) exchange_halos(meter);
      meter.time(update_kernel, work_[shortfall], [&] { advance(time_blocks_[shortfall]); });
    });
  }

 private:
  void exchange_halos(Meter& meter) {
    meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.device); });
    if (!this->problem_.scheme.is_wave() || blocking_.depth == 1) return;
    meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->previous_.device); });
  }

  void advance(const TimeBlock& time_block) {
    if (blocking_.strips > 1) return advance_in_strips();
    for (const std::vector<Task>& tasks : time_block.phases) {
      if (tasks.empty()) continue;
      Kokkos::parallel_for(update_kernel,
                           Range<Exec>(this->exec_, 0, tasks.size()).set_chunk_size(1),
                           [&](Index task) { advance(tasks[task], time_block.depth); });
      this->exec_.fence();
    }
    if (time_block.depth % 2 == 1) this->swap_fields();
  }

  void advance(const Task& task, Index depth) const {
    const auto update_tile = [&](Index step, const Interval& along_y, const Interval& along_z) {
      const Interval bricks = bricks_to_update(depth - 1 - step);
      for_each_piece(blocking_.axes[1], along_z, [&](const Interval& z) {
        for_each_piece(blocking_.axes[0], along_y,
                       [&](const Interval& y) { kernel_(grid_, brick_step(step, bricks, y, z)); });
      });
    };
    for_each_tile(task, depth, blocking_.tiling, update_tile);
  }

  /// Takes one step, with each thread on a stretch of all the pencils.
  void advance_in_strips() {
    const auto update = [&](const Interval& bricks, bool ends_rows) {
      BrickStep<Real> step =
          brick_step(0, bricks, {0, blocking_.axes[0].length}, {0, blocking_.axes[1].length});
      step.ends_rows = ends_rows;
      kernel_(grid_, step);
    };
    const Index bricks = bricks_to_update(0).end;
    const Index strips = blocking_.strips;
    Kokkos::parallel_for(update_kernel, Range<Exec>(this->exec_, 0, strips).set_chunk_size(1),
                         [&](Index strip) { update(even_share(bricks, strips, strip), false); });
    this->exec_.fence();
    update({}, true);  // the ghosts along x may come from any thread's stretch
    this->swap_fields();
  }

  /// One step of a time block on some pencils. Here the Views become pointers, for SIMD loads.
  BrickStep<Real> brick_step(Index number, Interval bricks, Interval y, Interval z) const {
    BrickStep<Real> step;
    step.current = (number % 2 == 0 ? this->current_ : this->previous_).device.data();
    step.next = (number % 2 == 0 ? this->previous_ : this->current_).device.data();
    step.courant2 = this->courant2_.device.data();
    step.bricks = bricks;
    step.y = with_leftover_rows(0, y);
    step.z = with_leftover_rows(1, z);
    return step;
  }

  bool x_is_cut(int side) const { return !grid_.edges[0][side].has_ghosts; }

  /// A halo along x is advanced as far out as the remaining steps will read.
  Interval bricks_to_update(Index steps_left) const {
    const Layout& layout = blocking_.layout;
    const Index reach = steps_left * layout.rows;
    return {x_is_cut(0) ? floor_div(-reach, layout.lanes) : 0,
            ceil_div(layout.cells_along(0) + (x_is_cut(1) ? reach : 0), layout.lanes)};
  }

  /// At a wall or a wrap, the last pencil of the schedule also stands for the rows left over.
  Interval with_leftover_rows(int axis, Interval pencils) const {
    const Axis& line = blocking_.axes[axis];
    if (line.high != Side::halo && pencils.end == line.length) {
      pencils.end = ceil_div(blocking_.layout.cells_along(axis + 1), blocking_.layout.rows);
    }
    return pencils;
  }

  /// Halos that are advanced count too; lanes and rows that only pad a brick do not.
  Work work_of(const TimeBlock& time_block) const {
    const Scheme& scheme = this->problem_.scheme;
    const Index halo_cells =
        (x_is_cut(0) + x_is_cut(1)) * (time_block.depth - 1) * scheme.radius / 2;
    const double pencil_cells =
        (volume(blocking_.layout.extent) +
         static_cast<double>(halo_cells * blocking_.layout.cells_along(1) *
                             blocking_.layout.cells_along(2))) /
        static_cast<double>(blocking_.axes[0].length * blocking_.axes[1].length);
    // Every field is read, and those that a step wrote go back.
    const double words = scheme.field_count() + (time_block.depth > 1 ? 2 : 1);
    Work work;
    for (const std::vector<Task>& tasks : time_block.phases) {
      for (const Task& task : tasks) {
        work.flops +=
            pencil_updates(task, time_block.depth) * pencil_cells * scheme.flops_per_update();
        work.bytes += pencils_fetched(task, time_block.depth, blocking_.tiling.band) *
                      pencil_cells * words * sizeof(Real);
      }
    }
    return work;
  }

  Blocking blocking_;
  BrickGrid<Real> grid_;
  BrickKernel<Real> kernel_;
  Halo<Real, Exec> halo_;
  std::array<TimeBlock, 2> time_blocks_;  ///< one of the full depth, and one that is a step short
  std::array<Work, 2> work_;
};

void vary(const Problem& problem, const Config& /*config*/, TuningGrid<Tuning>& grid) {
  const Index radius = problem.scheme.radius;
  grid.vary("--depth", &Tuning::depth, {1, 8 / radius, 16 / radius, 32 / radius, 64 / radius});
  grid.vary("--block", &Tuning::block, {8, 16});
  grid.vary("--band", &Tuning::band, {32, 64});
}

}  // namespace

Variant wavefront_variant() {
  return Variant::of<WavefrontSolver, Where::host>(
             "tuned", "temporal blocking, with SIMD bricks or on a GPU with streamed planes")
      .with_simd()
      .accepting({"--depth", "--block", "--band"})
      .autotuned_by(vary);
}

}  // namespace quartet::stencil3d
