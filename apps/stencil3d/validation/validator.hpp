#pragma once

#include <optional>

#include "apps/stencil3d/start.hpp"
#include "apps/stencil3d/validation/reference_rows.hpp"
#include "apps/stencil3d/validation/sums.hpp"
#include "common/harness/app.hpp"

namespace quartet::stencil3d {

/// Compares every cell with the exact discrete solution or, for users' data, sums over all cells
/// with what the scheme must have made of them. Where that is cheap, or the sums could miss an idle
/// kernel, it also recomputes some rows. Both functions are collective.
class Validator {
 public:
  Validator(const Problem& problem, Start& start) : problem_(problem), start_(start) {}

  /// Call it with the state before the first step.
  void note_start(const State& state);
  Verdict judge(const State& state) const;

 private:
  Check against_exact_solution(const State& state) const;
  Check against_reference_rows(const State& state) const;
  Check of_projections(const Sums& end) const;
  Check of_decay(const Sums& end) const;
  Check of_energy(const Sums& end) const;
  Check of_motion(const Sums& end) const;
  bool sums_show_an_idle_kernel() const;
  bool may_end_at_rest() const;

  /// The largest magnitude stored at the start.
  double unit() const;
  /// The error that round-off may leave, relative to a typical value of the start. That value is
  /// in units of unit(), and is a mean or a maximum, as the check's error is.
  double tolerance(double typical_value) const;
  double energy_tolerance(const Sums& end) const;

  const Problem& problem_;
  Start& start_;
  std::optional<Sums> first_;  ///< before the first step
  std::optional<ReferenceRows> reference_;
};

}  // namespace quartet::stencil3d
