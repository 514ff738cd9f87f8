#pragma once

#include <string>
#include <vector>

#include "apps/stencil3d/problem.hpp"
#include "common/harness/app.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::stencil3d {

using Values = std::vector<double>;

/// A problem that the tests solve in this process, on all its ranks.
struct Case {
  Options options;
  Precision precision = Precision::float64;
  Values initial;   ///< if empty, the built-in start
  Values velocity;  ///< if empty, uniform

  /// Awkward sizes, down to one cell per rank, on any grid of ranks.
  static Case random(testing::Dice& dice);
  void randomise_initial(testing::Dice& dice);
  void randomise_velocity(testing::Dice& dice);

  /// Writes the input files.
  Problem problem(const testing::Scratch& folder) const;
  std::string description() const;
};

/// Solves twice, as sampling does, and validates.
Verdict solve(const Plan& plan, bool write_output = false);

/// The GPU's tuned kernel, run by the launch layer on a CPU.
Plan plan_stream_on_host(const Problem& problem, const Config& config, const Tuning& tuning);

/// The final field of a case with its own initial one, from loops that share no code with the app.
Values solve_by_hand(const Case& given);

}  // namespace quartet::stencil3d
