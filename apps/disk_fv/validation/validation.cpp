#include "apps/disk_fv/validation/validation.hpp"

#include <cmath>

#include "apps/disk_fv/validation/comparison.hpp"
#include "apps/disk_fv/validation/reference.hpp"

namespace quartet::disk_fv {
namespace {

/// Before this time, the layer at the rim is too thin for a coarse grid to be judged by the series.
bool has_series(const Problem& problem) { return problem.scheme.t_final >= 0.01; }

/// How far round-off may take a cell from the reference, as a share of the field's peak.
double round_off(const Problem& problem) {
  const Scheme& scheme = problem.scheme;
  const auto steps = static_cast<double>(scheme.euler_steps);
  const auto sweeps = static_cast<double>(scheme.sweeps());
  const auto nz = static_cast<double>(problem.disk.nz());
  const double random = 8 + std::sqrt(sweeps) / 2;
  const double of_coefficients = 4 * decay_rate * scheme.t_final;
  // Where a step changes a cell by only a few ulps, the roundings lean one way. That is worst while
  // the middle is still flat. A super-step gathers as much as the Euler steps that it stands for.
  const double biased = 0.01 * steps + 0.1 * std::min(steps, nz * nz / 50);
  // A very short super-step can lose all of its change.
  const double lost = scheme.takes_euler_steps() ? 0 : static_cast<double>(scheme.super_steps);
  const double in_solve =
      epsilon_of(problem.precision) * (random + of_coefficients + biased + lost);
  const double in_reference = epsilon_of(Precision::float64) * (steps + sweeps);
  constexpr double most = 0.02;  // an answer that is further off is wrong, whatever the cause
  return std::min(most, in_solve + in_reference);
}

/// How far RKL2 may be from the exact integral in time, for a field with this peak.
double error_in_time(const Scheme& scheme, double peak) {
  if (scheme.takes_euler_steps()) return 0;  // it only cancels some of the error in space
  const auto super_steps = static_cast<double>(scheme.super_steps);
  // A rough mode starts below 2, and keeps up to 0.7 of its size in each super-step.
  const double rough = 2 * std::pow(0.7, super_steps);
  // The second term is twice the smoothest mode's error; the first is for the next few modes.
  const double smooth = 0.5 + std::pow(decay_rate * scheme.t_final, 3) / 5;
  return rough + peak * std::expm1(smooth / (super_steps * super_steps));
}

/// The zeros sit on a staircase up to a cell outside the circle, so the error in space is at most
/// what widening the disk by a cell would change, and some more on a coarse grid.
double discretisation_error(const Problem& problem, const BesselSeries& series) {
  const double dx = 1 / static_cast<double>(problem.disk.nz());
  const BesselSeries wider(disk_radius + 1.25 * dx, problem.scheme.t_final);
  constexpr int radii = 32;
  double in_space = 0;
  for (int i = 0; i <= radii; ++i) {
    const double r = disk_radius * i / radii;
    in_space = std::max(in_space, wider.at(r) - series.at(r));
  }
  return in_space + error_in_time(problem.scheme, wider.at(0));
}

}  // namespace

Verdict judge(const Problem& problem, const Interval& rows, const RowReader& read_row) {
  const Scheme& scheme = problem.scheme;
  std::optional<BesselSeries> series;
  if (has_series(problem)) series.emplace(disk_radius, scheme.t_final);
  const Comparison found = compare(problem, rows, read_row, series ? &*series : nullptr);
  const double rounding = round_off(problem) * found.reference_peak;

  Verdict verdict;
  verdict.checks = {{"every cell", found.reference_error, rounding}};
  verdict.result = {{"cells", problem.disk.cells()},
                    {"steps", scheme.sweeps()},
                    {"t_final", scheme.t_final},
                    {"sum", found.sum},
                    {"max", found.peak},
                    {"l2", found.l2}};
  if (!series) return verdict;

  const auto cells = static_cast<double>(problem.disk.cells());
  verdict.result.emplace_back("rms_error", found.series_l2 / std::sqrt(cells));
  // Where the right answer may be half the peak away from the series, the series proves nothing.
  const double tolerance = discretisation_error(problem, *series) + rounding;
  if (tolerance < series->at(0) / 2) {
    verdict.checks.push_back({"Bessel series", found.series_error, tolerance});
  }
  return verdict;
}

double validation_bytes(const Problem& problem, const Interval& rows, int threads) {
  // Some tables have an entry for each row, and each thread reads one row at a time.
  constexpr int words_per_row = 24;
  const double lines = words_per_row + threads;
  return lines * sizeof(double) * static_cast<double>(problem.disk.nz()) +
         Reference::bytes(problem, rows);
}

}  // namespace quartet::disk_fv
