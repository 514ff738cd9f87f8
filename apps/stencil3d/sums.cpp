#include "apps/stencil3d/sums.hpp"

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
  with_row_cursors("stencil3d::validation::sums", state, [&](RowCursor& cursor) {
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

/// A unit that can be divided by.
double at_least_normal(double unit) { return std::max(unit, std::numeric_limits<double>::min()); }

}  // namespace

double largest_error(const Problem& problem, const State& state, const Rescaling& rescaling,
                     const ExactSolution& exact) {
  double overall = 0;
  std::mutex mutex;
  with_row_cursors("stencil3d::validation::largest", state, [&](RowCursor& cursor) {
    Row& expected = cursor.scratch();
    Row largest(expected.size());  // by x, so that the loop vectorises
    while (cursor.advance()) {
      exact.row(cursor.y(), cursor.z(), expected.data());
      const Row& u = cursor.current();
      for (std::size_t x = 0; x < u.size(); ++x) {
        // std::max keeps a NaN only as its first argument; the product puts one there.
        largest[x] =
            std::max(largest[x] + 0 * u[x], std::abs(rescaling.restored(u[x]) - expected[x]));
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

double l2_norm(const Problem& problem, const State& state, const Rescaling& rescaling) {
  const double unit = at_least_normal(std::max(std::abs(rescaling.offset), rescaling.largest));
  const double factor = 1 / unit;
  const auto sums = sum_over_rows<1>(problem, state, [&](RowCursor& cursor) {
    const Row& u = cursor.current();
    return std::array{sum_along(
        u, [&](std::size_t x) { return std::pow(factor * rescaling.restored(u[x]), 2); })};
  });
  return unit * std::sqrt(sums[0]);
}

double weighted_mean(const Problem& problem, const State& state, const HostField& field,
                     double unit) {
  unit = at_least_normal(unit);
  const auto sums = sum_over_rows<2>(problem, state, [&](RowCursor& cursor) {
    const Row& u = divided(cursor.row_of(field), unit);
    if (!problem.velocity) {
      return std::array{sum_along(u, [&](std::size_t x) { return u[x]; }),
                        static_cast<double>(u.size())};
    }
    const Row& courant2 = cursor.courant2();
    return std::array{sum_along(u, [&](std::size_t x) { return u[x] / courant2[x]; }),
                      sum_along(u, [&](std::size_t x) { return 1 / courant2[x]; })};
  });
  return unit * (sums[0] / sums[1]);
}

Sums take_sums(const Problem& problem, const Modes& modes, const State& state, double unit) {
  enum Term {
    magnitude = std::tuple_size_v<Modes>,
    square,
    of_laplacian,
    loss,
    velocity,
    acceleration,
    count
  };
  state.fill_ghosts(state.current);
  if (problem.scheme.is_wave()) state.fill_ghosts(state.previous);
  const auto totals = sum_over_rows<count>(problem, state, [&](RowCursor& cursor) {
    const Row& u = divided(cursor.current(), unit);
    const Row& laplacian = divided(cursor.laplacian(), unit);
    const auto sum = [&](const auto& term) { return sum_along(u, term); };
    std::array<double, count> terms{};  // the projections come first
    for (std::size_t m = 0; m < modes.size(); ++m) {
      const auto& sines = modes[m].sines;
      terms[m] = sines[1][cursor.y()] * sines[2][cursor.z()] *
                 sum([&](std::size_t x) { return sines[0][x] * u[x]; });
    }
    terms[magnitude] = sum([&](std::size_t x) { return std::abs(u[x]); });
    terms[square] = sum([&](std::size_t x) { return u[x] * u[x]; });
    terms[of_laplacian] = sum([&](std::size_t x) { return laplacian[x] * laplacian[x]; });
    if (!problem.scheme.is_wave()) {
      terms[loss] = sum([&](std::size_t x) { return -laplacian[x] * (2 * u[x] + laplacian[x]); });
      return terms;
    }
    const Row& old = divided(cursor.previous(), unit);
    const Row& old_laplacian = divided(cursor.previous_laplacian(), unit);
    const Row& courant2 = cursor.courant2();
    terms[velocity] =
        sum([&](std::size_t x) { return (old[x] - u[x]) * (laplacian[x] - old_laplacian[x]); });
    terms[acceleration] =
        sum([&](std::size_t x) { return courant2[x] * laplacian[x] * old_laplacian[x]; });
    return terms;
  });
  Sums sums;
  std::copy_n(totals.begin(), sums.projections.size(), sums.projections.begin());
  sums.magnitude = totals[magnitude];
  sums.square = totals[square];
  sums.loss_in_step = totals[loss];
  sums.square_of_laplacian = totals[of_laplacian];
  sums.of_velocity = totals[velocity];
  sums.of_acceleration = totals[acceleration];
  return sums;
}

}  // namespace quartet::stencil3d
