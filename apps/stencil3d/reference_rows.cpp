#include "apps/stencil3d/reference_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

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

}  // namespace

double ReferenceRows::updates(const Problem& problem) {
  return cells_within(problem.grid.size, kept_reach + problem.steps * problem.scheme.radius) *
         static_cast<double>(problem.steps);
}

double ReferenceRows::bytes(const Problem& problem) {
  return sizeof(double) * cells_within(problem.grid.block().extent, kept_reach);
}

ReferenceRows::ReferenceRows(const Problem& problem, State state)
    : problem_(problem), block_(problem.grid.block()) {
  find_focus(state);
  for (Index steps_left = problem.steps - 1; steps_left >= 0; --steps_left) {
    take_step(state, steps_left);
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
  largest_value_ = problem.world.reduce(Reduction::max, largest_value_);
}

void ReferenceRows::find_focus(const State& state) {
  const Index rows_along_y = problem_.grid.size[1];
  std::pair<double, Index> focus{-1, 0};  // its largest change, and its number in the grid
  std::mutex mutex;
  with_row_cursors("stencil3d::validation::focus", state, [&](RowCursor& cursor) {
    std::pair<double, Index> best{-1, 0};
    while (cursor.advance()) {
      double largest = 0;
      for (const double change : change_in_one_step(problem_.scheme, cursor))
        largest = std::max(largest, std::abs(change));
      best = std::max(best, {largest, block_.begin[1] + cursor.y() +
                                          rows_along_y * (block_.begin[2] + cursor.z())});
    }
    const std::lock_guard lock(mutex);
    focus = std::max(focus, best);
  });
  const bool is_here = focus.first == problem_.world.reduce(Reduction::max, focus.first);
  const auto row = static_cast<Index>(
      problem_.world.reduce(Reduction::max, is_here ? static_cast<double>(focus.second) : 0));
  focus_ = {row % rows_along_y, row / rows_along_y};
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

void ReferenceRows::take_step(const State& state, Index steps_left) const {
  const Scheme& scheme = problem_.scheme;
  state.fill_ghosts(state.current);
  with_row_cursors("stencil3d::validation::reference_rows", state, [&](RowCursor& cursor) {
    while (cursor.advance()) {
      if (steps_away(cursor.y(), cursor.z()) > steps_left) continue;
      Row& next = change_in_one_step(scheme, cursor);
      const Row& u = cursor.current();
      const Row& old = scheme.is_wave() ? cursor.previous() : u;  // heat has no inertia
      for (std::size_t x = 0; x < u.size(); ++x) next[x] += u[x] + (u[x] - old[x]);
      cursor.write(state.previous, next);
    }
  });
}

std::array<double, 2> ReferenceRows::range_of_differences(const State& state) const {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  double least = infinity;
  double most = -infinity;
  Row found(block_.extent[0]);
  for (const KeptRow& row : kept_) {
    state.current.read_row(row.y, row.z, found.data());
    for (std::size_t x = 0; x < found.size(); ++x) {
      const double difference = found[x] - row.values[x];
      least = std::min(least, std::isnan(difference) ? -infinity : difference);
      most = std::max(most, std::isnan(difference) ? infinity : difference);
    }
  }
  return {problem_.world.reduce(Reduction::min, least),
          problem_.world.reduce(Reduction::max, most)};
}

}  // namespace quartet::stencil3d
