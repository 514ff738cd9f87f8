#include "apps/stencil3d/survey.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

namespace quartet::stencil3d {
namespace {

/// The sum of term(x) along a row. Short pieces vectorise, and keep round-off from growing with the
/// row.
template <class Term>
double sum_along(const Row& row, const Term& term) {
  constexpr std::size_t piece = 64;
  long double total = 0;
  for (std::size_t first = 0; first < row.size(); first += piece) {
    const std::size_t end = std::min(first + piece, row.size());
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t x = first; x < end; ++x) sum += term(x);
    total += sum;
  }
  return static_cast<double>(total);
}

/// Adds up, over all rows and ranks, the array of sums that `of_row` gives for each row.
template <std::size_t Count, class OfRow>
std::vector<double> sum_over_rows(const Problem& problem, const State& state, const OfRow& of_row) {
  std::vector<double> totals(Count);
  std::mutex mutex;
  with_row_cursors("stencil3d::validation::sums", state, problem.scheme, [&](RowCursor& cursor) {
    std::array<long double, Count> sums{};
    while (cursor.advance()) {
      const std::array<double, Count> terms = of_row(cursor);
      for (std::size_t i = 0; i < Count; ++i) sums[i] += terms[i];
    }
    const std::lock_guard lock(mutex);
    for (std::size_t i = 0; i < Count; ++i) totals[i] += static_cast<double>(sums[i]);
  });
  problem.world.reduce(Reduction::sum, totals);
  return totals;
}

const Row& divided(Row& row, double unit) {
  const double factor = 1 / unit;
  for (double& value : row) value *= factor;
  return row;
}

}  // namespace

double largest_magnitude(const Problem& problem, const State& state, const ExactSolution* exact) {
  double overall = 0;
  std::mutex mutex;
  with_row_cursors("stencil3d::validation::largest", state, problem.scheme, [&](RowCursor& cursor) {
    Row& subtracted = cursor.scratch();
    Row largest(subtracted.size());  // by x, so that the loop vectorises
    while (cursor.advance()) {
      if (exact != nullptr) exact->row(cursor.y(), cursor.z(), subtracted.data());
      const Row& u = cursor.current();
      for (std::size_t x = 0; x < u.size(); ++x) {
        // std::max keeps a NaN only as its first argument; the product puts one there.
        largest[x] = std::max(largest[x] + 0 * u[x], std::abs(u[x] - subtracted[x]));
      }
    }
    const std::lock_guard lock(mutex);
    for (const double value : largest) {
      overall =
          std::max(overall, std::isnan(value) ? std::numeric_limits<double>::infinity() : value);
    }
  });
  return problem.world.reduce(Reduction::max, overall);
}

double l2_norm(const Problem& problem, const State& state, double unit) {
  const auto sums = sum_over_rows<1>(problem, state, [&](RowCursor& cursor) {
    const Row& u = divided(cursor.current(), unit);
    return std::array{sum_along(u, [&](std::size_t x) { return u[x] * u[x]; })};
  });
  return unit * std::sqrt(sums[0]);
}

Survey take_survey(const Problem& problem, const Modes& modes, const State& state, double unit) {
  state.fill_ghosts(state.current);
  const double q = problem.scheme.laplacian_factor();
  const auto sums = sum_over_rows<9>(problem, state, [&](RowCursor& cursor) {
    const Row& u = divided(cursor.current(), unit);
    const Row& laplacian = divided(cursor.laplacian(), unit);
    std::array<double, 9> terms{};  // in the order of Survey's members
    for (std::size_t m = 0; m < modes.size(); ++m) {
      const auto& sines = modes[m].sines;
      terms[m] = sines[1][cursor.y()] * sines[2][cursor.z()] *
                 sum_along(u, [&](std::size_t x) { return sines[0][x] * u[x]; });
    }
    terms[3] = sum_along(u, [&](std::size_t x) { return u[x] * u[x]; });
    if (!problem.scheme.is_wave()) {
      terms[4] = sum_along(
          u, [&](std::size_t x) { return -q * laplacian[x] * (2 * u[x] + q * laplacian[x]); });
      terms[8] = sum_along(u, [&](std::size_t x) { return std::pow(q * laplacian[x], 2); });
      return terms;
    }
    const Row& old = divided(cursor.previous(), unit);
    Row& mass = cursor.courant2();
    // A cell without speed never moves, and holds no kinetic energy.
    for (double& value : mass) value = value > 1e-200 ? 1 / value : 0;
    terms[5] = sum_along(u, [&](std::size_t x) { return mass[x] * std::pow(u[x] - old[x], 2); });
    terms[6] = sum_along(u, [&](std::size_t x) { return -old[x] * laplacian[x]; });
    terms[7] =
        sum_along(u, [&](std::size_t x) { return mass[x] * (u[x] * u[x] + old[x] * old[x]); });
    return terms;
  });
  return {{sums[0], sums[1], sums[2]}, sums[3], sums[4], sums[5], sums[6], sums[7], sums[8]};
}

}  // namespace quartet::stencil3d
