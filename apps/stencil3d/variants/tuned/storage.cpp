#include "apps/stencil3d/variants/tuned/storage.hpp"

#include <algorithm>
#include <vector>

#include "common/machine/model.hpp"

namespace quartet::stencil3d {
namespace {

// Set-up, validation and files go along x, and files end with z. So a layout that starts or ends
// with another axis must promise a gain of these factors.
constexpr double cost_of_turning_x = 1.3;
constexpr double cost_of_turning_z = 1.05;

// What a row costs, in rows of a whole pencil.
constexpr double cost_of_ghost_row = 1.0 / 3;
constexpr double cost_of_flat_row = 1.5;

// What the two ends of a row cost, in updates of one vector.
constexpr double cost_of_own_ends = 1.5;
constexpr double cost_of_exchanged_ends = 6;

/// A pencil and its neighbours should be in L2, beside those of the step before.
constexpr double pencils_in_use = 12;

/// Roughly what a step costs, in updates of one vector.
double cost_of_step(const Problem& problem, const Layout& bricks) {
  const auto radius = static_cast<double>(bricks.rows);
  const auto vectors = static_cast<double>(ceil_div(bricks.cells_along(0), bricks.lanes));
  const auto with_ghosts = [&](int direction) {
    const auto padded = ceil_div(bricks.cells_along(direction), bricks.rows) * bricks.rows;
    return static_cast<double>(padded) + 2 * radius * cost_of_ghost_row;
  };
  const double rows =
      is_flat(bricks) ? volume({1, bricks.cells_along(1), bricks.cells_along(2)}) * cost_of_flat_row
                      : with_ghosts(1) * with_ghosts(2);
  const double row_ends =
      problem.grid.procs[bricks.axes[0]] > 1 ? cost_of_exchanged_ends : cost_of_own_ends;
  const double brick_bytes = volume({1, bricks.brick_size(), bytes_of(problem.precision)});
  const bool fits = pencils_in_use * vectors * brick_bytes <= MachineModel().caches.level2_bytes;
  return (vectors + row_ends) * rows * (fits ? 1 : MachineModel::level2_miss_slowdown);
}

}  // namespace

Layout choose_bricks(const Problem& problem, Index lanes) {
  Layout bricks{problem.grid.block().extent, lanes, problem.scheme.radius};
  std::vector<Layout> choices;
  std::vector<double> costs;
  do {
    choices.push_back(bricks);
    costs.push_back(cost_of_step(problem, bricks) * (bricks.axes[0] == 0 ? 1 : cost_of_turning_x) *
                    (bricks.axes[2] == 2 ? 1 : cost_of_turning_z));
  } while (std::next_permutation(bricks.axes.begin(), bricks.axes.end()));
  problem.world.reduce(Reduction::max, costs);
  return choices[std::min_element(costs.begin(), costs.end()) - costs.begin()];
}

Layout laid_out(Layout bricks, const Decomposition& grid, Index depth) {
  const Index lanes = bricks.lanes;
  const Index radius = bricks.rows;
  const auto pencils_beyond = [&](int direction, int side) {
    return grid.is_cut(bricks.axes[direction], side) ? depth : 1;
  };
  const auto bricks_beyond = [&](int side) {  // those that are updated, and those that they read
    return ceil_div((pencils_beyond(0, side) - 1) * radius, lanes) + ceil_div(radius, lanes);
  };
  const auto pencils = [&](int direction) {
    return pencils_beyond(direction, 0) + ceil_div(bricks.cells_along(direction), radius) +
           pencils_beyond(direction, 1);
  };
  // One brick can hold both the ghosts after a pencil and those before the next.
  const Index shared = lanes >= 2 * radius && grid.procs[bricks.axes[0]] == 1 ? 1 : 0;
  const Index count = bricks_beyond(0) + ceil_div(bricks.cells_along(0), lanes) + bricks_beyond(1);

  // Odd strides keep neighbouring pencils out of each other's cache sets.
  const Index pencil_bricks = (count - shared) | 1;
  bricks.pencil_stride = pencil_bricks * bricks.brick_size();
  bricks.slab_stride = ((pencil_bricks * pencils(1)) | 1) * bricks.brick_size();
  bricks.origin = {bricks_beyond(0) * bricks.brick_size(),
                   pencils_beyond(1, 0) * bricks.pencil_stride,
                   pencils_beyond(2, 0) * bricks.slab_stride};
  bricks.size = pencils(2) * bricks.slab_stride + bricks.pencil_stride;
  return bricks;
}

}  // namespace quartet::stencil3d
