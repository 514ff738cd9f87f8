#include "apps/stencil3d/variants/tuned/blocking.hpp"

#include <cmath>
#include <limits>

#include "apps/stencil3d/variants/tuned/storage.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/machine/model.hpp"
#include "common/simd/widths.hpp"

namespace quartet::stencil3d {
namespace {

/// The cycles that it takes to make one ghost at the end of a row.
constexpr double row_end_cycles = 10;

Axis axis_of(const Decomposition& grid, int axis, Index radius, Index depth) {
  const Index rows = grid.block().extent[axis];
  const auto side = [&](int which) {
    if (grid.is_cut(axis, which)) return Side::halo;
    return grid.boundary == Boundary::periodic ? Side::wrap : Side::wall;
  };
  // Rows left over at a wall or wrap go with the last whole pencil, so that the images of the
  // ghosts are never more than one pencil away.
  const Axis pencils{
      side(1) == Side::halo ? ceil_div(rows, radius) : std::max<Index>(rows / radius, 1), side(0),
      side(1)};
  // A thin axis counts as one pencil. Its ghosts, even periodic ones, can then be made at any step.
  const bool thin = grid.procs[axis] == 1 && (rows < 3 * radius || !can_cut(pencils, 1, depth));
  return thin ? Axis{} : pencils;
}

/// A way to share a block among the threads.
struct Cut {
  std::array<Index, 2> parts{1, 1};
  Index strips = 1;
  double cycles = std::numeric_limits<double>::infinity();  ///< of the whole solve
};

/// Predicts the time of a solve, to choose its depth and how threads share it.
class CostModel {
 public:
  CostModel(const Problem& problem, const Config& config, const std::array<Axis, 2>& axes,
            const Layout& bricks)
      : problem_(problem), axes_(axes), threads_(config.threads), x_axis_(bricks.axes[0]) {
    const Scheme& scheme = problem.scheme;
    const auto rows_in_pencil = [&](int direction) {
      return axes[direction - 1].length == 1 ? bricks.cells_along(direction) : bricks.rows;
    };
    const Index lanes = bricks.lanes;
    const auto rows =
        static_cast<double>(std::max(rows_in_pencil(1), bricks.rows) * rows_in_pencil(2));
    const double vectors = rows * static_cast<double>(ceil_div(bricks.cells_along(0), lanes) + 1);
    update_cycles_ = vectors * scheme.flops_per_update() / MachineModel::flops_per_lane_cycle +
                     rows * scheme.radius * row_end_cycles;
    pencil_bytes_ = vectors * static_cast<double>(lanes) * bytes_of(problem.precision);

    const MachineModel machine;
    level2_bytes_ = machine.caches.level2_bytes;
    last_level_bytes_ =
        MachineModel::last_level_fill * machine.last_level_bytes_per_thread(config.threads_on_node);
    bytes_per_thread_ = static_cast<double>(axes[0].length * axes[1].length) * pencil_bytes_ *
                        scheme.field_count() / config.threads;
  }

  /// The largest square that fits in L2 with the ring of pencils that it reads.
  Index tile() const {
    const double fields = problem_.scheme.field_count();
    const double pencils = MachineModel::level2_fill * level2_bytes_ / pencil_bytes_;
    const auto side = static_cast<Index>((std::sqrt(4 + fields * pencils) - 2) / fields);
    return std::max<Index>(2, side - side % 2);  // the kernel may take pencils in pairs
  }

  /// The side of a square of pencils that fits in this thread's share of the last-level cache.
  Index last_level_side() const {
    return std::llround(
        std::sqrt(last_level_bytes_ / pencil_bytes_ / problem_.scheme.field_count()));
  }

  Cut cheapest_cut(Index depth, Index band) const {
    Cut best;
    const auto consider = [&](Index y_parts, Index z_parts) {
      if (!can_cut(axes_[0], y_parts, depth) || !can_cut(axes_[1], z_parts, depth)) return;
      const double cycles =
          time_block_cycles(plan_time_block(axes_, {y_parts, z_parts}, depth), band) *
          static_cast<double>(problem_.steps) / static_cast<double>(depth);
      if (cycles < best.cycles) best = {{y_parts, z_parts}, 1, cycles};
    };
    consider(1, 1);
    if (depth == 1 && axes_[0].length * axes_[1].length < threads_) {
      const double cycles = best.cycles / static_cast<double>(threads_) +
                            MachineModel::barrier_cycles * static_cast<double>(problem_.steps);
      if (cycles < best.cycles) best = {{1, 1}, threads_, cycles};
    }
    // With twice as many parts as threads, every thread gets a growing trapezoid as well.
    for (const Index tasks : {threads_, 2 * threads_}) {
      for (Index y_parts = 1; y_parts <= std::min(tasks, axes_[0].length); ++y_parts) {
        if (y_parts > 1 && tasks / y_parts == tasks / (y_parts + 1)) continue;
        consider(y_parts, std::min(tasks / y_parts, axes_[1].length));
      }
    }
    return best;
  }

 private:
  /// The cycles that it takes to read one pencil of every field, and to write two of them back.
  double fetch_cycles() const {
    if (bytes_per_thread_ < level2_bytes_ && threads_ == 1) return 0;
    const bool cached = bytes_per_thread_ < last_level_bytes_;
    return pencil_bytes_ * (problem_.scheme.field_count() + 2) /
           (cached ? MachineModel::last_level_bytes_per_cycle
                   : MachineModel::memory_bytes_per_cycle);
  }

  double time_block_cycles(const TimeBlock& time_block, Index band) const {
    double cycles = problem_.world.size() > 1 ? MachineModel::message_cycles : 0;
    for (const std::vector<Task>& tasks : time_block.phases) {
      if (tasks.empty()) continue;
      const Index tasks_per_thread = ceil_div(static_cast<Index>(tasks.size()), threads_);
      std::vector<double> busy(threads_);
      for (std::size_t i = 0; i < tasks.size(); ++i) {
        busy[i / tasks_per_thread] +=
            pencil_updates(tasks[i], time_block.depth) * update_cycles_ +
            pencils_fetched(tasks[i], time_block.depth, band) * fetch_cycles();
      }
      cycles += *std::max_element(busy.begin(), busy.end()) + MachineModel::barrier_cycles;
    }
    // A cut across x lengthens every pencil by the halo that is still being advanced.
    const Decomposition& grid = problem_.grid;
    const int cut_sides = (grid.is_cut(x_axis_, 0) ? 1 : 0) + (grid.is_cut(x_axis_, 1) ? 1 : 0);
    const auto halo =
        static_cast<double>(cut_sides * (time_block.depth - 1) * problem_.scheme.radius);
    return cycles * (1 + halo / 2 / static_cast<double>(grid.block().extent[x_axis_]));
  }

  const Problem& problem_;
  std::array<Axis, 2> axes_;
  Index threads_;
  int x_axis_;
  double update_cycles_;  ///< of one pencil
  double pencil_bytes_;
  double level2_bytes_;
  double last_level_bytes_;  ///< what this thread may fill
  double bytes_per_thread_;
};

/// Whether halos this deep would add more than a quarter to a block that is large enough to matter.
bool wastes_memory(const Problem& problem, const Layout& bricks, Index depth) {
  constexpr double many_cells = 2e7;
  constexpr double most_overhead = 1.25;
  const double cells = volume(problem.grid.block().extent);
  const auto overhead = [&](Index steps) {
    return static_cast<double>(laid_out(bricks, problem.grid, steps).size) / cells;
  };
  return cells > many_cells && overhead(2) <= most_overhead && overhead(depth) > most_overhead;
}

/// The depth that is quickest on its slowest rank.
Index best_depth(const Problem& problem, const CostModel& model, const Tiling& tiling,
                 const Layout& bricks) {
  const Index cached_depth = std::max<Index>(model.last_level_side() - tiling.tile, 2);
  std::vector<double> cycles(std::min(problem.steps, MachineModel::deepest_time_block),
                             std::numeric_limits<double>::infinity());
  for (Index depth = 1; depth <= std::min<Index>(cycles.size(), cached_depth); ++depth) {
    if (wastes_memory(problem, bricks, depth)) break;
    if (even_depth(problem.steps, depth) != depth) continue;
    cycles[depth - 1] = model.cheapest_cut(depth, tiling.band).cycles;
  }
  problem.world.reduce(Reduction::max, cycles);
  return 1 + (std::min_element(cycles.begin(), cycles.end()) - cycles.begin());
}

}  // namespace

Properties Blocking::properties() const {
  const Index3 tasks_by_direction{strips, parts[0], parts[1]};
  Index3 tasks{};
  std::string storage;
  for (const int axis : layout.axes) {
    tasks[axis] = tasks_by_direction[layout.direction_of(axis)];
    storage += "xyz"[axis];
  }
  return {{"depth", depth},
          {"block", tiling.tile * layout.rows},
          {"band", tiling.band * layout.rows},
          {"zones", tasks},
          {"storage", storage}};
}

Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Index radius = problem.scheme.radius;
  const Index lanes = simd::lanes_of(config.simd_bits, bytes_of(problem.precision));
  const Layout bricks = choose_bricks(problem, lanes);
  Blocking blocking;
  const Index given_depth = even_depth(problem.steps, tuning.depth.value_or(1));
  blocking.axes = {axis_of(problem.grid, bricks.axes[1], radius, given_depth),
                   axis_of(problem.grid, bricks.axes[2], radius, given_depth)};
  const CostModel model(problem, config, blocking.axes, bricks);

  Tiling& tiling = blocking.tiling;
  tiling.tile = tuning.block ? ceil_div(*tuning.block, radius) : model.tile();
  tiling.band = tuning.band
                    ? ceil_div(*tuning.band, radius)
                    : std::max<Index>(model.last_level_side() / tiling.tile, 1) * tiling.tile;

  blocking.depth = tuning.depth ? given_depth : best_depth(problem, model, tiling, bricks);
  const Cut cut = model.cheapest_cut(blocking.depth, tiling.band);
  blocking.parts = cut.parts;
  blocking.strips = cut.strips;
  blocking.layout = laid_out(bricks, problem.grid, blocking.depth);
  blocking.halo = {radius, blocking.depth * radius, true, true};
  return blocking;
}

}  // namespace quartet::stencil3d
