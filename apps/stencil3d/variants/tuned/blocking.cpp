#include "apps/stencil3d/variants/tuned/blocking.hpp"

#include <cmath>
#include <limits>

#include "apps/stencil3d/variants/tuned/storage.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/machine/cpu.hpp"
#include "common/simd/widths.hpp"

namespace quartet::stencil3d {
namespace {

// Measured on one machine (see the app's page); the rate is flat around each.
constexpr double level2_fill = 0.6;
constexpr double last_level_fill = 0.7;
constexpr Index deepest_default = 32;

// Rough costs in cycles. They only have to rank the ways of cutting a block.
constexpr double flops_per_lane_cycle = 2;
constexpr double memory_bytes_per_cycle = 12;
constexpr double shared_cache_bytes_per_cycle = 32;
constexpr double barrier_cycles = 4000;
constexpr double message_cycles = 6000;
constexpr double row_end_cycles = 10;  ///< for each ghost at one end of a row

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

struct Cut {
  std::array<Index, 2> cores{1, 1};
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
    update_cycles_ = vectors * scheme.flops_per_update() / flops_per_lane_cycle +
                     rows * scheme.radius * row_end_cycles;
    pencil_bytes_ = vectors * static_cast<double>(lanes) * bytes_of(problem.precision);

    const Caches caches = cpu_caches();
    level2_bytes_ = caches.level2_bytes;
    // A thread that is alone in the job seldom has the whole cache to itself.
    last_level_bytes_ = caches.last_level_share(std::max(config.threads_on_node, 2));
    bytes_per_thread_ = static_cast<double>(axes[0].length * axes[1].length) * pencil_bytes_ *
                        scheme.field_count() / config.threads;
  }

  /// The largest square that fits in L2 with the ring of pencils that it reads.
  Index tile() const {
    const double fields = problem_.scheme.field_count();
    const double pencils = level2_fill * level2_bytes_ / pencil_bytes_;
    const auto side = static_cast<Index>((std::sqrt(4 + fields * pencils) - 2) / fields);
    return std::max<Index>(2, side - side % 2);  // the kernel may take pencils in pairs
  }

  /// The side of a square of pencils that fits in this thread's share of the last-level cache.
  Index last_level_side() const {
    return std::llround(std::sqrt(last_level_fill * last_level_bytes_ / pencil_bytes_ /
                                  problem_.scheme.field_count()));
  }

  Cut cheapest_cut(Index depth, Index band) const {
    Cut best;
    const auto consider = [&](Index y_cores, Index z_cores) {
      if (!can_cut(axes_[0], y_cores, depth) || !can_cut(axes_[1], z_cores, depth)) return;
      const double cycles = pass_cycles(plan_pass(axes_, {y_cores, z_cores}, depth), band) *
                            static_cast<double>(problem_.steps) / static_cast<double>(depth);
      if (cycles < best.cycles) best = {{y_cores, z_cores}, 1, cycles};
    };
    consider(1, 1);
    if (depth == 1 && axes_[0].length * axes_[1].length < threads_) {
      const double cycles = best.cycles / static_cast<double>(threads_) +
                            barrier_cycles * static_cast<double>(problem_.steps);
      if (cycles < best.cycles) best = {{1, 1}, threads_, cycles};
    }
    // Twice as many cores as threads gives every thread a seam as well.
    for (const Index zones : {threads_, 2 * threads_}) {
      for (Index y_cores = 1; y_cores <= std::min(zones, axes_[0].length); ++y_cores) {
        if (y_cores > 1 && zones / y_cores == zones / (y_cores + 1)) continue;
        consider(y_cores, std::min(zones / y_cores, axes_[1].length));
      }
    }
    return best;
  }

 private:
  double fetch_cycles() const {
    if (bytes_per_thread_ < level2_bytes_ && threads_ == 1) return 0;
    const bool cached = bytes_per_thread_ < last_level_fill * last_level_bytes_;
    return pencil_bytes_ * (problem_.scheme.field_count() + 2) /
           (cached ? shared_cache_bytes_per_cycle : memory_bytes_per_cycle);
  }

  double pass_cycles(const Pass& pass, Index band) const {
    double cycles = problem_.world.size() > 1 ? message_cycles : 0;
    for (const std::vector<Zone>& zones : pass.phases) {
      if (zones.empty()) continue;
      const Index zones_per_thread = ceil_div(static_cast<Index>(zones.size()), threads_);
      std::vector<double> busy(threads_);
      for (std::size_t i = 0; i < zones.size(); ++i) {
        busy[i / zones_per_thread] += pencil_updates(zones[i], pass.depth) * update_cycles_ +
                                      pencils_fetched(zones[i], pass.depth, band) * fetch_cycles();
      }
      cycles += *std::max_element(busy.begin(), busy.end()) + barrier_cycles;
    }
    // A cut across x lengthens every pencil by the halo that is still being advanced.
    const Decomposition& grid = problem_.grid;
    const int cut_sides = (grid.is_cut(x_axis_, 0) ? 1 : 0) + (grid.is_cut(x_axis_, 1) ? 1 : 0);
    const auto halo = static_cast<double>(cut_sides * (pass.depth - 1) * problem_.scheme.radius);
    return cycles * (1 + halo / 2 / static_cast<double>(grid.block().extent[x_axis_]));
  }

  const Problem& problem_;
  std::array<Axis, 2> axes_;
  Index threads_;
  int x_axis_;
  double update_cycles_;  ///< of one pencil
  double pencil_bytes_;
  double level2_bytes_;
  double last_level_bytes_;
  double bytes_per_thread_;
};

/// Whether halos this deep would add more than a quarter to a block that is large enough to matter.
bool wastes_memory(const Problem& problem, const Layout& bricks, Index depth) {
  const double cells = volume(problem.grid.block().extent);
  const auto overhead = [&](Index steps) {
    return static_cast<double>(laid_out(bricks, problem.grid, steps).size) / cells;
  };
  return cells > 2e7 && overhead(2) <= 1.25 && overhead(depth) > 1.25;
}

/// The depth that is quickest on its slowest rank.
Index best_depth(const Problem& problem, const CostModel& model, const Tiling& tiling,
                 const Layout& bricks) {
  const Index cached_depth = std::max<Index>(model.last_level_side() - tiling.tile, 2);
  std::vector<double> cycles(std::min(problem.steps, deepest_default),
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
  blocking.cores = cut.cores;
  blocking.strips = cut.strips;
  blocking.layout = laid_out(bricks, problem.grid, blocking.depth);
  blocking.halo = {radius, blocking.depth * radius, true, true};
  return blocking;
}

}  // namespace quartet::stencil3d
