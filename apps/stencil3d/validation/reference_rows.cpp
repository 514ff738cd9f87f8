#include "apps/stencil3d/validation/reference_rows.hpp"

#include <algorithm>
#include <cmath>

namespace quartet::stencil3d {
namespace {

/// Rows this far from the focus, along y and along z, are kept.
constexpr Index kept_reach = 16;

double cells_within(const Index3& size, Index reach) {
  return volume({size[0], std::min(size[1], 2 * reach + 1), std::min(size[2], 2 * reach + 1)});
}

/// What one step adds to the current row, beyond the wave's inertia.
Row& change_in_one_step(const Scheme& scheme, RowCursor& cursor) {
  Row& change = cursor.laplacian();
  if (scheme.is_wave()) {
    const Row& courant2 = cursor.courant2();
    for (std::size_t x = 0; x < change.size(); ++x) change[x] *= courant2[x];
  }
  return change;
}

/// Returns y and z of the row that changes most in the first step.
std::array<Index, 2> find_focus(const State& state) {
  const auto [change, row] = max_over_rows(state, [&](RowCursor& cursor) {
    double largest = 0;
    for (const double value : change_in_one_step(state.problem.scheme, cursor))
      largest = std::max(largest, std::abs(value));
    return largest;
  });
  return {row % state.problem.grid.size[1], row / state.problem.grid.size[1]};
}

/// Writes the next values of a row over its previous ones.
void update_row(const State& state, RowCursor& cursor) {
  Row& next = change_in_one_step(state.problem.scheme, cursor);
  const Row& u = cursor.current();
  const Row& old = state.problem.scheme.is_wave() ? cursor.previous() : u;  // heat has no inertia
  for (std::size_t x = 0; x < u.size(); ++x) next[x] += u[x] + (u[x] - old[x]);
  cursor.write(state.previous, next);
}

}  // namespace

double ReferenceRows::updates(const Problem& problem) {
  return cells_within(problem.grid.size, kept_reach + problem.steps * problem.scheme.radius) *
         static_cast<double>(problem.steps);
}

double ReferenceRows::bytes(const Problem& problem) {
  return sizeof(double) * cells_within(problem.grid.block().extent, kept_reach);
}

ReferenceRows::ReferenceRows(State state)
    : problem_(state.problem), block_(problem_.grid.block()), focus_(find_focus(state)) {
  for (Index steps_left = problem_.steps - 1; steps_left >= 0; --steps_left) {
    state.fill_ghosts(state.current);
    for_each_row("stencil3d::reference_rows", state, [&](RowCursor& cursor) {
      if (steps_away(cursor.y, cursor.z) <= steps_left) update_row(state, cursor);
    });
    std::swap(state.current, state.previous);
  }
  for (Index z = 0; z < block_.extent[2]; ++z) {
    for (Index y = 0; y < block_.extent[1]; ++y) {
      if (steps_away(y, z) > 0) continue;
      Row& values = kept_.emplace_back(KeptRow{y, z, Row(block_.extent[0])}).values;
      state.current.read_row(y, z, values.data());
      for (const double value : values) largest_value_ = std::max(largest_value_, std::abs(value));
    }
  }
  largest_value_ = problem_.world.reduce(Reduction::max, largest_value_);
}

Index ReferenceRows::steps_away(Index y, Index z) const {
  const auto along = [&](int axis, Index local) {
    Index distance = std::abs(block_.begin[axis] + local - focus_[axis - 1]);
    if (problem_.grid.boundary == Boundary::periodic) {
      distance = std::min(distance, problem_.grid.size[axis] - distance);
    }
    return ceil_div(std::max<Index>(distance - kept_reach, 0), problem_.scheme.radius);
  };
  return along(1, y) + along(2, z);
}

std::array<double, 2> ReferenceRows::range_of_differences(const State& state) const {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  Row found(block_.extent[0]);
  for (const KeptRow& row : kept_) {
    state.current.read_row(row.y, row.z, found.data());
    for (std::size_t x = 0; x < found.size(); ++x) {
      const double difference = found[x] - row.values[x];
      least = std::min(least, std::isnan(difference) ? -HUGE_VAL : difference);
      most = std::max(most, std::isnan(difference) ? HUGE_VAL : difference);
    }
  }
  return {problem_.world.reduce(Reduction::min, least),
          problem_.world.reduce(Reduction::max, most)};
}

}  // namespace quartet::stencil3d
