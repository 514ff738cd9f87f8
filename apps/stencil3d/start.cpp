#include "apps/stencil3d/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "apps/stencil3d/sums.hpp"

namespace quartet::stencil3d {
namespace {

/// A cell with less than this share of the largest speed has none, or a C^2 that float may lose.
constexpr double still_speed = 1e-15;

/// The least and the largest.
std::pair<double, double> range_of_speeds(const Problem& problem) {
  const Box block = problem.grid.block();
  double slowest = std::numeric_limits<double>::max();
  double fastest = 0;
  std::mutex mutex;
  problem.world.together([&] {
    problem.velocity->read([&](Index y, Index z, const double* speeds) {
      const auto [least, most] = std::minmax_element(speeds, speeds + block.extent[0]);
      if (*least < 0) {
        throw bad_input(fmt::format("{}: cell ({}, {}, {}) has the negative speed {}",
                                    problem.velocity->name(), block.begin[0] + (least - speeds),
                                    block.begin[1] + y, block.begin[2] + z, *least));
      }
      const std::lock_guard lock(mutex);
      slowest = std::min(slowest, *least);
      fastest = std::max(fastest, *most);
    });
  });
  fastest = problem.world.reduce(Reduction::max, fastest);
  if (fastest == 0) throw bad_input(problem.velocity->name() + ": every speed is zero");
  return {problem.world.reduce(Reduction::min, slowest), fastest};
}

void fill(const State& state, const HostField& field, double value) {
  with_row_cursors("stencil3d::start::fill", state, [&](RowCursor& cursor) {
    const Row uniform(field.layout.extent[0], value);
    while (cursor.advance()) cursor.write(field, uniform);
  });
}

void put_at_rest(const State& state) {
  with_row_cursors("stencil3d::start::at_rest", state, [&](RowCursor& cursor) {
    while (cursor.advance()) {
      Row& u = cursor.current();
      const Row& courant2 = cursor.courant2();
      const Row& laplacian = cursor.laplacian();
      for (std::size_t x = 0; x < u.size(); ++x) u[x] += courant2[x] * laplacian[x] / 2;
      cursor.write(state.previous, u);
    }
  });
}

}  // namespace

Start::Start(const Problem& problem)
    : problem_(problem),
      coefficients_(problem.scheme, problem.precision),
      modes_(make_modes(problem.grid, coefficients_)) {}

void Start::prepare(const State& state) {
  if (problem_.scheme.is_wave()) load_speeds(state);
  rescaling_ =
      choose_rescaling(problem_, [&](const RowAccess& take_row) { read_initial(state, take_row); });
}

void Start::load_speeds(const State& state) {
  const double largest_courant2 = coefficients_.largest_courant2;
  if (!problem_.velocity) return fill(state, state.courant2, largest_courant2);
  const Index length = state.courant2.layout.extent[0];
  const std::pair<double, double> range = range_of_speeds(problem_);
  slowest_speed_ = range.first / range.second;
  problem_.world.together([&] {
    problem_.velocity->read([&](Index y, Index z, double* row) {
      for (Index x = 0; x < length; ++x)
        row[x] = largest_courant2 * std::pow(row[x] / range.second, 2);
      state.courant2.write_row(y, z, row);
    });
  });
}

void Start::read_exact(Index steps, const State& state, const RowAccess& take_row) const {
  const ExactSolution exact(problem_.scheme, modes_, steps);
  with_row_cursors("stencil3d::start::modes", state, [&](RowCursor& cursor) {
    for (Row& row = cursor.scratch(); cursor.advance();) {
      exact.row(cursor.y(), cursor.z(), row.data());
      take_row(cursor.y(), cursor.z(), row.data());
    }
  });
}

void Start::read_initial(const State& state, const RowAccess& take_row) const {
  if (!problem_.initial) return read_exact(0, state, take_row);
  // Read again for every solve: a copy would take as much memory as a field.
  problem_.world.together([&] { problem_.initial->read(take_row); });
}

void Start::load(const State& state) {
  const auto store_in = [&](const HostField& field) {
    return [field, rescaling = rescaling_](Index y, Index z, double* row) {
      for (Index x = 0; x < field.layout.extent[0]; ++x) row[x] = rescaling.stored(row[x]);
      field.write_row(y, z, row);
    };
  };
  read_initial(state, store_in(state.current));
  state.fill_ghosts(state.current);
  // A wall or a cell without speed pins the field.
  if (!mean_ && problem_.grid.boundary == Boundary::periodic && slowest_speed_ > still_speed) {
    mean_ = weighted_mean(problem_, state, state.current, rescaling_.largest);
  }
  if (!problem_.scheme.is_wave()) return fill(state, state.previous, std::nan(""));
  if (problem_.has_exact_solution()) return read_exact(-1, state, store_in(state.previous));
  put_at_rest(state);
}

void Start::restore_mean(const State& state) const {
  if (!problem_.scheme.is_wave() || !mean_) return;
  for (const HostField* field : {&state.current, &state.previous}) {
    const double drift = weighted_mean(problem_, state, *field, rescaling_.largest) - *mean_;
    // Taking away less than an ulp would only disturb the cells that the wave has not reached.
    if (std::abs(drift) <= epsilon_of(problem_.precision) * rescaling_.largest) continue;
    with_row_cursors("stencil3d::restore_mean", state, [&](RowCursor& cursor) {
      while (cursor.advance()) {
        Row& u = cursor.row_of(*field);
        for (double& value : u) value -= drift;
        cursor.write(*field, u);
      }
    });
  }
}

}  // namespace quartet::stencil3d
