#pragma once

#include <optional>

#include "apps/stencil3d/modes.hpp"
#include "apps/stencil3d/rescaling.hpp"

namespace quartet::stencil3d {

/// The state before the first step. The functions that take a State are collective.
class Start {
 public:
  explicit Start(const Problem& problem)
      : problem_(problem), modes_(make_modes(problem.grid, problem.coefficients)) {}

  /// Sets the wave's C^2 in each cell, scaled so that the largest is the one that --cfl gives, and
  /// chooses the rescaling. Refuses bad values in files. Call it once, first.
  void prepare(const State& state);

  /// Sets the current field with its ghosts, and the previous field. For the wave, the previous
  /// field is such that the wave starts at rest. For heat it is NaN, so that a kernel that skips
  /// cells cannot pass on what an earlier solve left there.
  void load(const State& state);

  /// On a periodic grid the wave keeps its mean, weighted by 1 / C^2. No force holds it there, so
  /// round-off makes it wander, and this puts it back after a solve. The rest of the field does
  /// not depend on it.
  void restore_mean(const State& state) const;

  const Modes& modes() const { return modes_; }
  const Rescaling& rescaling() const { return rescaling_; }
  /// The slowest cell's speed, as a share of the fastest cell's.
  double slowest_speed() const { return slowest_speed_; }
  /// The mean of the stored field, if the scheme conserves it.
  std::optional<double> mean() const { return mean_; }

 private:
  void load_speeds(const State& state);
  void read_initial(const State& state, const RowAccess& take_row) const;
  void read_exact(Index steps, const State& state, const RowAccess& take_row) const;

  const Problem& problem_;
  Modes modes_;
  Rescaling rescaling_;
  double slowest_speed_ = 1;
  std::optional<double> mean_;
};

}  // namespace quartet::stencil3d
