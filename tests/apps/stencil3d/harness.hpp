#pragma once

#include <string>
#include <vector>

#include "apps/stencil3d/app.hpp"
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

// The rows of the kernel table, which users' scripts know by these names.
inline constexpr const char* update_row = "update";
inline constexpr const char* halo_row = "halo";

/// The plan of the variant that the configuration names.
Plan plan_of(const Problem& problem, const Config& config, const Tuning& tuning = {});

/// The plan of a variant on Serial, with the widest vectors.
Plan serial_plan(const std::string& variant, const Problem& problem, const Tuning& tuning = {});

/// Solves twice, as sampling does, and validates.
Verdict solve(const Plan& plan, bool write_output = false);

/// The final field of a case with its own initial one, from loops that share no code with the app.
Values solve_by_hand(const Case& given);

}  // namespace quartet::stencil3d
