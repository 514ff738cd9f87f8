#include "apps/stencil3d/validation/round_off.hpp"

#include <algorithm>
#include <cmath>

#include "apps/stencil3d/modes.hpp"

namespace quartet::stencil3d {
namespace {

/// The least and the largest eigenvalue of the grid's modes, apart from a constant's.
std::array<double, 2> spectrum_of(const Decomposition& grid, const Coefficients& coefficients) {
  const bool periodic = grid.boundary == Boundary::periodic;
  double least = 0;
  double most = 0;
  for (const Index cells : grid.size) {
    const double phase_step = M_PI / static_cast<double>(cells);
    if (!periodic) least += coefficients.symbol(phase_step);
    most += coefficients.symbol(periodic && cells % 2 == 1 ? M_PI - phase_step : M_PI);
  }
  if (periodic) {
    const Index longest = std::max<Index>(*std::max_element(grid.size.begin(), grid.size.end()), 2);
    least = coefficients.symbol(2 * M_PI / static_cast<double>(longest));
  }
  return {least, std::max(least, most)};
}

}  // namespace

double step_round_off(Precision precision) { return 4 * epsilon_of(precision); }

double summed_round_off(const Problem& problem) {
  // The roundings add up as a random walk, plus a small bias that follows the field. On a few cells
  // they can fall into a cycle, and the bias is larger.
  const double bias = 1.0 / 256 + 1 / (8 * volume(problem.grid.size));
  const auto steps = static_cast<double>(problem.steps + 2);
  return step_round_off(problem.precision) * (std::sqrt(steps) + bias * steps);
}

double wave_round_off(const Problem& problem, double slowest_speed) {
  const auto steps = static_cast<double>(problem.steps + 2);
  const auto [least, most] = spectrum_of(problem.grid, problem.coefficients);
  // A kick to an oscillation of frequency f grows for up to 1 / sin(f) steps.
  const auto growth = [&](double eigenvalue) {
    return 1 / std::max(std::sin(wave_frequency(eigenvalue)), 1 / steps);
  };
  const double slow = growth(least * std::pow(slowest_speed, 2));
  const double worst = std::max(slow, growth(most));
  // A kick that repeats at every step displaces the slowest mode.
  const double of_run =
      summed_round_off(problem) * worst + step_round_off(problem.precision) * slow * slow;
  // The exact solution's frequencies are rounded too.
  const double of_phase = step_round_off(Precision::float64) * worst * steps;
  return of_run + of_phase;
}

double heat_round_off(const Problem& problem, double mean_share) {
  const auto steps = static_cast<double>(problem.steps + 2);
  const double per_step = step_round_off(problem.precision);
  const auto [least, most] = spectrum_of(problem.grid, problem.coefficients);
  // Round-off decays with the slowest mode. So must the tolerance, or zeros would pass a long run.
  const double kept = std::min(std::max(std::abs(1 - least), std::abs(1 - most)) + per_step, 1.0);
  const double left = std::pow(kept, static_cast<double>(problem.steps - 1));
  const double decaying = std::min(per_step * steps, loosest_tolerance) * left;
  if (problem.grid.boundary == Boundary::dirichlet) return decaying;
  // On a periodic grid, round-off that falls into the mean never decays. It comes from the mean
  // itself, and from the rest of the field for as long as that lasts.
  const double lasting = per_step * (steps * mean_share + std::min(steps, 1 / (1 - kept)));
  return std::max(decaying, lasting);
}

}  // namespace quartet::stencil3d
