#include "apps/disk_fv/validation.hpp"

#include <cmath>

namespace quartet::disk_fv {
namespace {

/// Earlier, the layer at the rim is too thin for a coarse grid to be judged by the series.
bool has_series(const Problem& problem) { return problem.scheme.t_final >= 0.01; }

bool has_replay(const Problem& problem) {
  constexpr double cheap_updates = 1e8;
  // With fewer, the series' tolerance would let an idle kernel pass.
  constexpr Index fewest_judged_super_steps = 12;
  const bool coarse =
      problem.scheme.is_rkl2() && problem.scheme.super_steps < fewest_judged_super_steps;
  return !has_series(problem) || coarse || Replay(problem).updates() <= cheap_updates;
}

/// What a cell can gather if every step errs the same way. A super-step amplifies as much as the
/// Euler steps that it stands for.
double round_off(const Problem& problem) {
  constexpr double most = 0.02;
  const Index steps = problem.scheme.euler_steps + problem.scheme.sweeps();
  return std::min(most, epsilon_of(problem.precision) * static_cast<double>(4 + steps));
}

/// RKL2 multiplies a rough mode by up to 0.7 per super-step, where the equation would remove it.
/// The start's modes have amplitudes below 2.
double ringing(const Scheme& scheme) {
  return scheme.is_rkl2() ? 2 * std::pow(0.7, static_cast<double>(scheme.super_steps)) : 0;
}

/// The zeros sit on a staircase up to a cell outside the circle, so the error in space is at most
/// what widening the disk by a cell would change, and some more on a coarse grid.
double discretisation_error(const Problem& problem, const BesselSeries& series) {
  const Scheme& scheme = problem.scheme;
  const double dx = 1 / static_cast<double>(problem.disk.nz());
  const BesselSeries wider(disk_radius + 1.25 * dx, scheme.t_final);
  constexpr int radii = 32;
  double in_space = 0;
  for (int i = 0; i <= radii; ++i) {
    const double r = disk_radius * i / radii;
    in_space = std::max(in_space, wider.at(r) - series.at(r));
  }
  if (!scheme.is_rkl2()) return in_space;
  return in_space + ringing(scheme) + 0.5 / std::pow(static_cast<double>(scheme.super_steps), 2);
}

}  // namespace

Verdict judge(const Problem& problem, const Interval& rows, const RowReader& read_row) {
  const Scheme& scheme = problem.scheme;
  std::optional<BesselSeries> series;
  std::optional<Replay> replay;
  if (has_series(problem)) series.emplace(disk_radius, scheme.t_final);
  if (has_replay(problem)) replay.emplace(problem).run();
  const Survey found =
      survey(problem, rows, read_row, series ? &*series : nullptr, replay ? &*replay : nullptr);

  const double summing = epsilon_of(Precision::float64) * static_cast<double>(problem.disk.nz());
  Verdict verdict;
  verdict.checks = {{"bounds", found.beyond_bounds, round_off(problem) + ringing(scheme)},
                    {"symmetries", found.asymmetry, round_off(problem) / 4 + summing}};
  verdict.result = {{"cells", problem.disk.cells()},
                    {"steps", scheme.sweeps()},
                    {"t_final", scheme.t_final},
                    {"sum", found.sum},
                    {"max", found.max},
                    {"l2", std::sqrt(found.sum_of_squares)}};
  if (series) {
    verdict.checks.push_back({"Bessel series", found.series_error,
                              discretisation_error(problem, *series) + round_off(problem)});
    verdict.result.emplace_back("rms_error", std::sqrt(found.series_squared_errors /
                                                       static_cast<double>(problem.disk.cells())));
  }
  if (replay)
    verdict.checks.push_back({"cells near the rim", found.replay_error, round_off(problem)});
  return verdict;
}

double validation_bytes(const Problem& problem, int threads) {
  const double lines = 16 + 2 * threads;
  return lines * sizeof(double) * static_cast<double>(problem.disk.nz()) +
         (has_replay(problem) ? Replay(problem).bytes() : 0);
}

}  // namespace quartet::disk_fv
