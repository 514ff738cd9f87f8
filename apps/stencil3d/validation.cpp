#include "apps/stencil3d/validation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "apps/stencil3d/start.hpp"

namespace quartet::stencil3d {
namespace {

/// One step's round-off, in units of the last place of the largest value.
constexpr double ulps_per_step = 4;

/// A run whose round-off could pass this share of the field is wrong, not merely long.
constexpr double loosest_tolerance = 0.05;

double epsilon_of(Precision precision) {
  return with_real(precision, [](auto real) -> double {
    return std::numeric_limits<decltype(real)>::epsilon();
  });
}

/// Below this, numbers lose digits.
double tiniest_of(Precision precision) {
  return with_real(precision,
                   [](auto real) -> double { return std::numeric_limits<decltype(real)>::min(); });
}

/// A NaN wins, so that it reaches the check.
double worse_of(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double relative(double error, double scale) { return error == 0 ? 0 : error / scale; }

double energy_of(const Survey& survey) { return survey.kinetic + survey.potential; }

/// Advances the wave one step with the validator's own Laplacian.
void step_wave(const Scheme& scheme, State& state) {
  state.fill_ghosts(state.current);
  with_row_cursors("stencil3d::validation::step", state, scheme, [&](RowCursor& cursor) {
    while (cursor.advance()) {
      Row& next = cursor.previous();
      const Row& u = cursor.current();
      const Row& courant2 = cursor.courant2();
      const Row& laplacian = cursor.laplacian();
      for (std::size_t x = 0; x < u.size(); ++x) {
        next[x] = 2 * u[x] - next[x] + courant2[x] * laplacian[x];
      }
      cursor.write(state.previous, next);
    }
  });
  std::swap(state.current, state.previous);
}

}  // namespace

void Validator::note_start(const State& state) {
  if (problem_.has_exact_solution() || start_) return;
  unit_ = std::max(largest_magnitude(problem_, state), tiniest_of(problem_.precision));
  start_ = take_survey(problem_, modes_, state, unit_);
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
    verdict.checks.push_back(of_motion(state, end));
  } else {
    verdict.checks.push_back(of_decay(end));
  }
  return verdict;
}

double Validator::round_off() const {
  return ulps_per_step * epsilon_of(problem_.precision) * static_cast<double>(problem_.steps + 2);
}

double Validator::amplified_round_off() const {
  const Scheme& scheme = problem_.scheme;
  double amplification = 1;
  if (scheme.is_wave()) {
    // A kick to an oscillation of frequency f grows for up to 1 / sin(f) steps.
    const double sine = std::min(std::sin(wave_frequency(scheme, modes_[0].eigenvalue)),
                                 std::sin(2 * std::asin(scheme.cfl)));
    amplification = 1 / std::max(sine, 1 / static_cast<double>(problem_.steps));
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
      return std::abs(gain(scheme, eigenvalue, problem_.steps - 1));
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

/// Heat's norm never grows, and shrinks no faster than it does in the first step.
Check Validator::of_decay(const Survey& end) const {
  const double norm = std::sqrt(end.square);
  const double first_norm = std::sqrt(start_->square);
  const double most = std::sqrt(start_->square_after_step);
  const double least =
      first_norm * std::pow(relative(most, first_norm), static_cast<double>(problem_.steps));
  const double error = worse_of(worse_of(norm - most, least - norm), 0);
  return {"decay of the norm", relative(error, std::max(first_norm, 1.0)), amplified_round_off()};
}

double Validator::weighted_size(const Survey& end) const {
  return std::sqrt(std::max({start_->weighted_square, end.weighted_square, 1.0}));
}

/// Round-off d in a cell changes the energy by (new - old) d / C^2; Cauchy-Schwarz bounds the sum.
Check Validator::of_energy(const Survey& end) const {
  const double size = weighted_size(end);
  const double kick = amplified_round_off() * size;
  const double speed = std::sqrt(std::max(std::abs(energy_of(*start_)), start_->kinetic));
  const double tolerance =
      round_off() * size * speed + kick * kick +
      ulps_per_step * epsilon_of(problem_.precision) * (size * size + start_->square);
  const double scale = std::max(std::abs(energy_of(*start_)), tolerance);
  return {"conserved energy", std::abs(energy_of(end) - energy_of(*start_)) / scale,
          tolerance / scale};
}

/// An idle kernel conserves everything, but leaves the wave at rest. So does a steady field, or a
/// whole number of periods; only then is the run repeated here, to tell these apart. The first step
/// from rest just exchanges the two fields, so it needs no such test.
Check Validator::of_motion(const State& state, const Survey& end) const {
  const double kick = 2 * amplified_round_off() * weighted_size(end);
  const double tolerance = kick * (2 * std::sqrt(start_->kinetic) + kick);
  const double scale = std::max(start_->kinetic, tolerance);
  double error = 0;
  if (problem_.steps > 1 && std::abs(end.kinetic - start_->kinetic) <= 1e-12 * start_->kinetic) {
    State again = state;
    if (problem_.steps % 2 == 1) std::swap(again.current, again.previous);  // to end where it is
    load_start(problem_, modes_, again);
    for (Index step = 0; step < problem_.steps; ++step) step_wave(problem_.scheme, again);
    error = std::abs(take_survey(problem_, modes_, again, unit_).kinetic - end.kinetic);
  }
  return {"motion", error / scale, tolerance / scale};
}

}  // namespace quartet::stencil3d
