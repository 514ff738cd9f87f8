#include "apps/stencil3d/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/stencil3d/validation/sums.hpp"

namespace quartet::stencil3d {
namespace {

/// A cell with less than this share of the largest speed counts as still: float may lose its C^2.
constexpr double still_speed = 1e-15;

/// Returns the least and the largest speed, and refuses speeds that describe no wave.
std::pair<double, double> range_of_speeds(const Problem& problem) {
  const FieldReader& file = *problem.velocity;
  const Box block = problem.grid.block();
  const auto refuse_negative = [&](Index y, Index z, const double* speeds) {
    const double* const least = std::min_element(speeds, speeds + block.extent[0]);
    if (*least >= 0) return;
    throw bad_input(fmt::format("{}: cell ({}, {}, {}) has the negative speed {}", file.name(),
                                block.begin[0] + (least - speeds), block.begin[1] + y,
                                block.begin[2] + z, *least));
  };
  const auto read = [&](const RowAccess& take_row) { file.read(take_row); };
  const auto range = range_of(problem, read, refuse_negative);
  if (range.second == 0) throw bad_input(file.name() + ": every speed is zero");
  return range;
}

void fill(const State& state, const HostField& field, double value) {
  const Row uniform(field.layout.extent[0], value);
  for_each_row("stencil3d::start::fill", state, [&](RowCursor& row) { row.write(field, uniform); });
}

void put_at_rest(const State& state) {
  for_each_row("stencil3d::start::at_rest", state, [&](RowCursor& cursor) {
    Row& u = cursor.current();
    const Row& courant2 = cursor.courant2();
    const Row& laplacian = cursor.laplacian();
    for (std::size_t x = 0; x < u.size(); ++x) u[x] += courant2[x] * laplacian[x] / 2;
    cursor.write(state.previous, u);
  });
}

}  // namespace

void Start::prepare(const State& state) {
  if (problem_.scheme.is_wave()) load_speeds(state);
  rescaling_ =
      choose_rescaling(problem_, [&](const RowAccess& take_row) { read_initial(state, take_row); });
  const double largest = std::abs(rescaling_.offset) + rescaling_.largest * rescaling_.scale;
  if (problem_.precision == Precision::float32 && largest > 0 && static_cast<float>(largest) == 0)
    throw bad_input("every value of --initial underflows in float; use --precision double");
}

void Start::load_speeds(const State& state) {
  const double largest_courant2 = problem_.coefficients.largest_courant2;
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
  const RowAccess exact = exact_solution(problem_.scheme, modes_, steps);
  for_each_row("stencil3d::start::modes", state, [&](RowCursor& cursor) {
    double* const row = cursor.scratch().data();
    exact(cursor.y, cursor.z, row);
    take_row(cursor.y, cursor.z, row);
  });
}

void Start::read_initial(const State& state, const RowAccess& take_row) const {
  if (!problem_.initial) return read_exact(0, state, take_row);
  // The file is read again for every solve, since a copy would take as much memory as a field.
  problem_.initial->read(take_row);
}

void Start::load(const State& state) {
  const auto store_in = [&](const HostField& field) {
    return [field, rescaling = rescaling_](Index y, Index z, double* row) {
      for (Index x = 0; x < field.layout.extent[0]; ++x) row[x] = rescaling.stored(row[x]);
      field.write_row(y, z, row);
    };
  };
  problem_.world.together([&] { read_initial(state, store_in(state.current)); });
  state.fill_ghosts(state.current);
  // A wall or a cell without speed holds the field in place, and then no mean is conserved.
  if (!mean_ && problem_.grid.boundary == Boundary::periodic && slowest_speed_ > still_speed) {
    mean_ = weighted_mean(state, state.current, rescaling_.largest);
  }
  if (!problem_.scheme.is_wave()) return fill(state, state.previous, std::nan(""));
  if (problem_.has_exact_solution()) return read_exact(-1, state, store_in(state.previous));
  put_at_rest(state);
}

void Start::restore_mean(const State& state) const {
  if (!problem_.scheme.is_wave() || !mean_) return;
  for (const HostField* field : {&state.current, &state.previous}) {
    const double drift = weighted_mean(state, *field, rescaling_.largest) - *mean_;
    // Taking away less than an ulp would only disturb the cells that the wave has not reached.
    if (std::abs(drift) <= epsilon_of(problem_.precision) * rescaling_.largest) continue;
    for_each_row("stencil3d::restore_mean", state, [&](RowCursor& cursor) {
      Row& u = cursor.row_of(*field);
      for (double& value : u) value -= drift;
      cursor.write(*field, u);
    });
  }
}

}  // namespace quartet::stencil3d
