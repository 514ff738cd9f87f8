#include "apps/stencil3d/validation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "apps/stencil3d/start.hpp"

namespace quartet::stencil3d {
namespace {

/// One step's round-off, in units of the last place of the largest value. Each of heat's weights is
/// rounded too, to a fraction of such a unit.
double ulps_per_step(const Scheme& scheme) { return scheme.is_wave() ? 4 : 2 + 2 * scheme.radius; }

/// A run whose round-off could pass this share of the field is wrong, not merely long.
constexpr double loosest_tolerance = 0.05;

/// A replay of fewer updates takes a fraction of a second.
constexpr double cheap_replay_updates = 1e8;

/// Below this, numbers lose digits.
double tiniest_of(Precision precision) {
  return with_real(precision,
                   [](auto real) -> double { return std::numeric_limits<decltype(real)>::min(); });
}

/// A NaN wins, so that it reaches the check.
double worse_of(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double relative(double error, double scale) { return error == 0 ? 0 : error / scale; }

double energy_of(const Survey& survey) { return survey.kinetic + survey.potential; }

/// As a share of the start's. Each mode loses a fixed share per step, and the start gives the mean
/// of those losses and bounds their mean square. Of all such mixtures, the slowest to decay has one
/// mode that loses nothing and one other.
double most_square_left(const Survey& start, double steps) {
  constexpr double summing_error = 16 * std::numeric_limits<double>::epsilon();
  const double mean_loss = start.loss_in_step / start.square - summing_error;
  if (!(mean_loss > 0)) return 1;
  const double loss =
      std::clamp(4 * start.square_of_step / start.square / mean_loss, mean_loss, 1.0);
  return 1 - mean_loss / loss * (1 - std::pow(1 - loss, steps));
}

}  // namespace

void Validator::note_start(const State& state) {
  if (problem_.has_exact_solution() || start_) return;
  unit_ = std::max(largest_magnitude(problem_, state), tiniest_of(problem_.precision));
  start_ = take_survey(problem_, modes_, state, unit_);
  if (Replay::updates(problem_) > cheap_replay_updates && sums_are_sharp()) return;
  replay_.emplace(problem_, state);
  load_start(problem_, modes_, state);
}

/// Whether the sums would show a kernel that does nothing, ten times over. In float they may not,
/// for a field that lies on a large offset or has very slow cells, or in a very long run.
bool Validator::sums_are_sharp() const {
  constexpr double margin = 10;
  const auto fails_clearly = [&](const Check& check) {
    return check.error > margin * check.tolerance;
  };
  if (!problem_.scheme.is_wave())
    return fails_clearly(of_projections(*start_)) || fails_clearly(of_decay(*start_));
  // A wave that is one mode may rightly be at rest again, after a whole number of half periods.
  const double sine2 = start_->kinetic / (start_->potential + 2 * start_->kinetic);
  const double frequency = 2 * std::asin(std::sqrt(sine2));
  const auto steps = static_cast<double>(problem_.steps);
  const double motion = std::abs(std::sin(steps * frequency) * std::sin((steps - 1) * frequency));
  return energy_of(*start_) > margin * energy_tolerance(*start_) &&
         (problem_.steps == 1 || motion > 1e-6);
}

Verdict Validator::judge(const State& state) const {
  Verdict verdict{{}, {{"l2", l2_norm(problem_, state, unit_)}}};
  if (problem_.has_exact_solution()) {
    verdict.checks = {against_exact_solution(state)};
    return verdict;
  }
  const Survey end = take_survey(problem_, modes_, state, unit_);
  if (!problem_.velocity) verdict.checks.push_back(of_projections(end));
  if (problem_.scheme.is_wave()) {
    verdict.checks.push_back(of_energy(end));
    // The first step from rest only exchanges the two fields.
    if (!replay_ && problem_.steps > 1) verdict.checks.push_back(of_motion(end));
  } else {
    verdict.checks.push_back(of_decay(end));
  }
  if (replay_) verdict.checks.push_back(against_replay(state));
  return verdict;
}

double Validator::round_off() const {
  return ulps_per_step(problem_.scheme) * epsilon_of(problem_.precision) *
         static_cast<double>(problem_.steps + 2);
}

double Validator::amplified_round_off() const {
  const Scheme& scheme = problem_.scheme;
  double amplification = 1;
  if (scheme.is_wave()) {
    // A kick to an oscillation of frequency f grows for up to 1 / sin(f) steps.
    const double sine = std::min(std::sin(wave_frequency(scheme, modes_[0].eigenvalue)),
                                 std::sin(2 * std::asin(scheme.cfl)));
    // Slow cells make any low frequency possible.
    amplification =
        1 / std::max(problem_.velocity ? 0 : sine, 1 / static_cast<double>(problem_.steps));
  }
  return std::min(round_off() * amplification, loosest_tolerance);
}

Check Validator::against_exact_solution(const State& state) const {
  const Scheme& scheme = problem_.scheme;
  const ExactSolution exact(scheme, modes_, problem_.steps);
  double scale = 1;
  if (!scheme.is_wave()) {
    // Round-off decays with the slowest mode. So must the tolerance, or zeros would pass a long
    // run.
    const auto left_of = [&](double eigenvalue) {
      const double per_step = std::abs(gain(scheme, eigenvalue, 1)) +
                              ulps_per_step(problem_.scheme) * epsilon_of(problem_.precision);
      return std::pow(std::min(per_step, 1.0), static_cast<double>(problem_.steps - 1));
    };
    scale = std::max({left_of(modes_[0].eigenvalue), left_of(3 * scheme.symbol(M_PI)),
                      tiniest_of(problem_.precision)});
  }
  return {"exact solution", largest_magnitude(problem_, state, &exact),
          scale * amplified_round_off()};
}

/// Each mode's share of any field evolves as that mode does alone.
Check Validator::of_projections(const Survey& end) const {
  double error = 0;
  for (std::size_t m = 0; m < modes_.size(); ++m) {
    const double expected =
        start_->projections[m] * gain(problem_.scheme, modes_[m].eigenvalue, problem_.steps);
    error = worse_of(error, std::abs(end.projections[m] - expected));
  }
  const double largest_possible =
      std::sqrt(std::max(start_->square, 1.0) * volume(problem_.grid.size));
  return {"mode projections", relative(error, largest_possible), amplified_round_off()};
}

/// Heat's norm shrinks no faster than in the first step, and no slower than that step allows.
Check Validator::of_decay(const Survey& end) const {
  const double norm = std::sqrt(end.square);
  const double first_norm = std::sqrt(start_->square);
  const double second_norm = std::sqrt(std::max(start_->square - start_->loss_in_step, 0.0));
  const auto steps = static_cast<double>(problem_.steps);
  const double least = first_norm * std::pow(relative(second_norm, first_norm), steps);
  const double most =
      std::min(second_norm, first_norm * std::sqrt(most_square_left(*start_, steps)));
  const double error = worse_of(worse_of(norm - most, least - norm), 0);
  return {"decay of the norm", relative(error, std::max(first_norm, 1.0)), amplified_round_off()};
}

/// Round-off d in a cell changes the energy by (new - old) d / C^2; Cauchy-Schwarz bounds the sum.
/// Slow oscillations amplify an error in the field, but not one in the energy.
double Validator::energy_tolerance(const Survey& end) const {
  const double size = std::sqrt(std::max({start_->weighted_square, end.weighted_square, 1.0}));
  const double kick = round_off() * size;
  const double speed = std::sqrt(std::max(std::abs(energy_of(*start_)), start_->kinetic));
  return round_off() * size * speed + kick * kick +
         ulps_per_step(problem_.scheme) * epsilon_of(problem_.precision) *
             (size * size + start_->square);
}

Check Validator::of_energy(const Survey& end) const {
  const double tolerance = energy_tolerance(end);
  const double scale = std::max(std::abs(energy_of(*start_)), tolerance);
  return {"conserved energy", std::abs(energy_of(end) - energy_of(*start_)) / scale,
          tolerance / scale};
}

/// An idle kernel conserves everything, but leaves the kinetic energy exactly as it was.
Check Validator::of_motion(const Survey& end) const {
  const double change = std::abs(end.kinetic / start_->kinetic - 1);
  return {"motion", 1e-12 / change, 1};
}

Check Validator::against_replay(const State& state) const {
  return {"recomputed cells",
          replay_->largest_difference(state) / std::max(unit_, replay_->largest_value()),
          amplified_round_off()};
}

}  // namespace quartet::stencil3d
