#include "apps/stencil3d/validation/sums.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace quartet::stencil3d {
namespace {

/// The sum of term(x) along a row. Short pieces vectorise, and keep round-off from growing with the
/// row.
template <class Term>
long double sum_along(const Row& row, const Term& term) {
  constexpr std::size_t piece = 64;
  long double total = 0;
  for (std::size_t first = 0; first < row.size(); first += piece) {
    const std::size_t end = std::min(first + piece, row.size());
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t x = first; x < end; ++x) sum += term(x);
    total += sum;
  }
  return total;
}

const Row& divided(Row& row, double unit) {
  const double factor = 1 / unit;
  for (double& value : row) value *= factor;
  return row;
}

/// Raises a unit that is too small to divide by.
double at_least_normal(double unit) { return std::max(unit, std::numeric_limits<double>::min()); }

}  // namespace

double largest_error(const State& state, const Rescaling& rescaling, const RowAccess& exact) {
  const auto error_in_row = [&](RowCursor& cursor) {
    Row& expected = cursor.scratch();
    exact(cursor.y, cursor.z, expected.data());
    const Row& u = cursor.current();
    double largest = 0;
    double sum = 0;  // it keeps a NaN, which the maximum would drop
#pragma omp simd reduction(max : largest) reduction(+ : sum)
    for (std::size_t x = 0; x < u.size(); ++x) {
      const double error = std::abs(rescaling.restored(u[x]) - expected[x]);
      largest = error > largest ? error : largest;
      sum += error;
    }
    return std::isnan(sum) ? HUGE_VAL : largest;
  };
  return max_over_rows(state, error_in_row).first;
}

double l2_norm(const State& state, const Rescaling& rescaling) {
  const double unit = at_least_normal(std::max(std::abs(rescaling.offset), rescaling.largest));
  const double factor = 1 / unit;
  const auto totals = sum_over_rows(state, 1, [&](RowCursor& cursor, long double* sum) {
    const Row& u = cursor.current();
    *sum += sum_along(u, [&](auto x) { return std::pow(factor * rescaling.restored(u[x]), 2); });
  });
  return unit * std::sqrt(totals[0]);
}

double weighted_mean(const State& state, const HostField& field, double unit) {
  unit = at_least_normal(unit);
  const auto totals = sum_over_rows(state, 2, [&](RowCursor& cursor, long double* sums) {
    const Row& u = divided(cursor.row_of(field), unit);
    if (state.problem.velocity) {
      const Row& courant2 = cursor.courant2();
      sums[0] += sum_along(u, [&](auto x) { return u[x] / courant2[x]; });
      sums[1] += sum_along(u, [&](auto x) { return 1 / courant2[x]; });
    } else {
      sums[0] += sum_along(u, [&](auto x) { return u[x]; });
      sums[1] += u.size();
    }
  });
  return unit * (totals[0] / totals[1]);
}

Sums take_sums(const State& state, const Modes& modes, double unit) {
  // These follow the projections in the array of sums.
  enum { magnitude = mode_count, square, of_laplacian, loss, velocity, acceleration, count };
  const bool is_wave = state.problem.scheme.is_wave();
  state.fill_ghosts(state.current);
  if (is_wave) state.fill_ghosts(state.previous);
  const auto totals = sum_over_rows(state, count, [&](RowCursor& cursor, long double* sums) {
    const Row& u = divided(cursor.current(), unit);
    const Row& laplacian = divided(cursor.laplacian(), unit);
    const auto add = [&](int which, const auto& term) { sums[which] += sum_along(u, term); };
    for (int m = 0; m < mode_count; ++m) {
      const auto& sines = modes[m].sines;
      sums[m] += sines[1][cursor.y] * sines[2][cursor.z] *
                 sum_along(u, [&](auto x) { return sines[0][x] * u[x]; });
    }
    add(magnitude, [&](auto x) { return std::abs(u[x]); });
    add(square, [&](auto x) { return u[x] * u[x]; });
    add(of_laplacian, [&](auto x) { return laplacian[x] * laplacian[x]; });
    if (!is_wave)
      return add(loss, [&](auto x) { return -laplacian[x] * (2 * u[x] + laplacian[x]); });
    const Row& old = divided(cursor.previous(), unit);
    const Row& old_laplacian = divided(cursor.previous_laplacian(), unit);
    const Row& courant2 = cursor.courant2();
    add(velocity, [&](auto x) { return (old[x] - u[x]) * (laplacian[x] - old_laplacian[x]); });
    add(acceleration, [&](auto x) { return courant2[x] * laplacian[x] * old_laplacian[x]; });
  });
  Sums sums;
  std::copy_n(totals.begin(), mode_count, sums.projections.begin());
  sums.magnitude = totals[magnitude];
  sums.square = totals[square];
  sums.loss_in_step = totals[loss];
  sums.square_of_laplacian = totals[of_laplacian];
  sums.of_velocity = totals[velocity];
  sums.of_acceleration = totals[acceleration];
  return sums;
}

}  // namespace quartet::stencil3d
