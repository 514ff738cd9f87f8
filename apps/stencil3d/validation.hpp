#pragma once

#include <optional>

#include "apps/stencil3d/replay.hpp"
#include "apps/stencil3d/survey.hpp"
#include "common/app.hpp"

namespace quartet::stencil3d {

/// Compares every cell with the exact discrete solution or, for users' data, sums over all cells
/// with what the scheme must have made of them. Where that is cheap, or the sums would be too
/// blunt, it also recomputes sampled cells. Both functions are collective.
class Validator {
 public:
  Validator(const Problem& problem, const Modes& modes) : problem_(problem), modes_(modes) {}

  /// Call it with the state before the first step.
  void note_start(const State& state);
  Verdict judge(const State& state) const;

 private:
  Check against_exact_solution(const State& state) const;
  Check of_projections(const Survey& end) const;
  Check of_decay(const Survey& end) const;
  Check of_energy(const Survey& end) const;
  Check of_motion(const Survey& end) const;
  Check against_replay(const State& state) const;
  bool sums_are_sharp() const;

  /// The most that round-off can add up to over the run, relative to the start.
  double round_off() const;
  /// That, after the wave's slowest or fastest oscillation has amplified it.
  double amplified_round_off() const;
  double energy_tolerance(const Survey& end) const;

  const Problem& problem_;
  const Modes& modes_;
  double unit_ = 1;
  std::optional<Survey> start_;
  std::optional<Replay> replay_;
};

}  // namespace quartet::stencil3d
