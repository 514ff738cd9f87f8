#include "apps/stencil3d/validation/validator.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "apps/stencil3d/validation/round_off.hpp"

namespace quartet::stencil3d {
namespace {

/// Recomputing this many updates takes about a second at most.
constexpr double cheap_updates = 1e8;

/// Below this, numbers lose digits.
double tiniest_of(Precision precision) {
  return precision == Precision::float32 ? FLT_MIN : DBL_MIN;
}

/// The larger of two errors. A NaN counts as the larger, so that it reaches the check.
double worse_of(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double relative(double error, double scale) { return error == 0 ? 0 : error / scale; }

/// The largest share of the start's u . u that heat can have left after so many steps. Each mode
/// loses a fixed share per step. The start gives the mean of those losses, and bounds their mean
/// square. Of all such mixtures, the slowest to decay has one mode that loses nothing and one
/// other.
double most_square_left(const Sums& start, double steps) {
  constexpr double summing_error = 16 * DBL_EPSILON;
  const double mean_loss = start.loss_in_step / start.square - summing_error;
  if (!(mean_loss > 0)) return 1;
  const double loss =
      std::clamp(4 * start.square_of_laplacian / start.square / mean_loss, mean_loss, 1.0);
  return 1 - mean_loss / loss * (1 - std::pow(1 - loss, steps));
}

}  // namespace

void Validator::note_start(const State& state) {
  if (problem_.has_exact_solution() || first_) return;
  first_ = take_sums(state, start_.modes(), unit());
  if (ReferenceRows::updates(problem_) > cheap_updates && sums_show_an_idle_kernel()) return;
  reference_.emplace(state);
  start_.load(state);
}

/// Whether a kernel that did nothing would fail the sums by a wide margin. In float it may not, if
/// the field is very smooth.
bool Validator::sums_show_an_idle_kernel() const {
  constexpr double margin = 5;
  const auto fails_clearly = [&](const Check& check) {
    return check.error > margin * check.tolerance;
  };
  if (first_->square == 0) return true;  // a field that is all background must stay zero
  if (!problem_.scheme.is_wave())
    return fails_clearly(of_projections(*first_)) || fails_clearly(of_decay(*first_));
  return first_->energy() > margin * energy_tolerance(*first_) && !may_end_at_rest();
}

/// A wave that is one mode is at rest again after a whole number of half periods.
bool Validator::may_end_at_rest() const {
  const double sine2 = first_->of_velocity / (first_->energy() + first_->of_velocity);
  const double frequency = 2 * std::asin(std::sqrt(sine2));
  const auto steps = static_cast<double>(problem_.steps);
  const double motion = std::abs(std::sin(steps * frequency) * std::sin((steps - 1) * frequency));
  return problem_.steps > 1 && !(motion > 1e-6);
}

Verdict Validator::judge(const State& state) const {
  Verdict verdict{{}, {{"l2", l2_norm(state, start_.rescaling())}}};
  if (problem_.has_exact_solution()) {
    verdict.checks = {against_exact_solution(state)};
    return verdict;
  }
  const Sums end = take_sums(state, start_.modes(), unit());
  if (!problem_.velocity) verdict.checks.push_back(of_projections(end));
  if (problem_.scheme.is_wave()) {
    verdict.checks.push_back(of_energy(end));
    // The first step from rest only exchanges the two fields.
    if (!reference_ && problem_.steps > 1 && first_->square > 0)
      verdict.checks.push_back(of_motion(end));
  } else {
    verdict.checks.push_back(of_decay(end));
  }
  if (reference_) verdict.checks.push_back(against_reference_rows(state));
  return verdict;
}

double Validator::unit() const {
  return std::max(start_.rescaling().largest, tiniest_of(problem_.precision));
}

double Validator::tolerance(double typical_value) const {
  const double mean_share = relative(std::abs(start_.mean().value_or(0)) / unit(), typical_value);
  const double underflow = step_round_off(problem_.precision) *
                           static_cast<double>(problem_.steps + 2) *
                           (tiniest_of(problem_.precision) / unit());
  const double round_off = problem_.scheme.is_wave()
                               ? wave_round_off(problem_, start_.slowest_speed())
                               : heat_round_off(problem_, mean_share);
  return std::min(round_off + underflow / typical_value, loosest_tolerance);
}

Check Validator::against_exact_solution(const State& state) const {
  const RowAccess exact = exact_solution(problem_.scheme, start_.modes(), problem_.steps);
  // The modes' amplitudes add up to 1, and each may peak where it did not at the start.
  return {"exact solution", largest_error(state, start_.rescaling(), exact), tolerance(1 / unit())};
}

Check Validator::against_reference_rows(const State& state) const {
  const auto [least, most] = reference_->range_of_differences(state);
  // The reference's own mean wanders, and nothing restores it.
  const bool up_to_a_constant = problem_.scheme.is_wave() && start_.mean();
  const double error = up_to_a_constant ? (most - least) / 2 : std::max(most, -least);
  return {"recomputed cells", error / std::max(unit(), reference_->largest_value()), tolerance(1)};
}

/// Each mode's share of any field evolves as that mode does alone.
Check Validator::of_projections(const Sums& end) const {
  const Modes& modes = start_.modes();
  double error = 0;
  for (std::size_t m = 0; m < modes.size(); ++m) {
    const double expected =
        first_->projections[m] * gain(problem_.scheme, modes[m].eigenvalue, problem_.steps);
    error = worse_of(error, std::abs(end.projections[m] - expected));
  }
  const double magnitude = std::max({first_->magnitude, end.magnitude, 1.0});
  return {"mode projections", error / magnitude, tolerance(magnitude / volume(problem_.grid.size))};
}

/// Heat's norm shrinks no faster than in the first step, and no slower than that step allows.
Check Validator::of_decay(const Sums& end) const {
  const double norm = std::sqrt(end.square);
  const double first_norm = std::sqrt(first_->square);
  const double second_norm = std::sqrt(std::max(first_->square - first_->loss_in_step, 0.0));
  const auto steps = static_cast<double>(problem_.steps);
  const double least = first_norm * std::pow(relative(second_norm, first_norm), steps);
  const double most =
      std::min(second_norm, first_norm * std::sqrt(most_square_left(*first_, steps)));
  const double error = worse_of(worse_of(norm - most, least - norm), 0);
  const double size = std::max(first_norm, 1.0);
  return {"decay of the norm", error / size,
          tolerance(size / std::sqrt(volume(problem_.grid.size)))};
}

/// Round-off d changes the energy by d . L(new - old), which Cauchy-Schwarz bounds. Where d repeats
/// at every step, the changes add up to about d . L(u).
double Validator::energy_tolerance(const Sums& end) const {
  const Coefficients& coefficients = problem_.coefficients;
  const double norm_of_l = 3 * coefficients.symbol(M_PI) / coefficients.largest_courant2;
  const double square = std::max({first_->square, end.square, 1.0});
  const double laplacian2 = std::max(first_->square_of_laplacian, end.square_of_laplacian);
  const double kicks = summed_round_off(problem_) * std::sqrt(norm_of_l * square);
  const double repeated = step_round_off(problem_.precision) * std::sqrt(laplacian2 * square);
  const double in_the_sums = 4 * step_round_off(Precision::float64) * norm_of_l * square;
  return kicks * (2 * std::sqrt(std::abs(first_->energy())) + kicks) + repeated + in_the_sums;
}

Check Validator::of_energy(const Sums& end) const {
  const double tolerance = energy_tolerance(end);
  const double scale = std::max(std::abs(first_->energy()), tolerance);
  return {"energy of the velocity", std::abs(end.energy() - first_->energy()) / scale,
          tolerance / scale};
}

/// An idle kernel conserves everything, but leaves each part of the energy exactly as it was.
Check Validator::of_motion(const Sums& end) const {
  const double change = std::abs(end.of_velocity / first_->of_velocity - 1);
  return {"motion", 1e-12 / change, 1};
}

}  // namespace quartet::stencil3d
