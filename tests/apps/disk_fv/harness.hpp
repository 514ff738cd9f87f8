#pragma once

#include <string>
#include <vector>

#include "apps/disk_fv/app.hpp"
#include "tests/support/support.hpp"

namespace quartet::disk_fv {

using Values = std::vector<double>;

/// The app's variants, and also "tiles" and "addresses"; see test_variants.cpp.
std::vector<Variant> test_variants();

/// A problem that the tests solve in this process, on all its ranks.
struct Case {
  explicit Case(Index nz) {
    options.nz = nz;
    config.variant = "tuned";
    config.space = testing::serial_space();
  }

  /// Draws an awkward size, down to one cell per rank.
  static Case random(testing::Dice& dice, Integrator integrator);

  Case with_variant(const std::string& name) const;
  Problem problem() const;
  Plan plan(const Problem& solved) const;
  std::string description() const;

  /// Solves twice, as sampling does, and validates.
  Verdict solve() const;
  /// The nz by nz values of a solve that must pass.
  Values field() const;

  Options options;
  Config config;
};

double result_of(const Verdict& verdict, const std::string& name);

bool is_inside(Index nz, Index x, Index y);

/// The final field, from loops that share no code with the app. RKL2 is in the form that Meyer,
/// Balsara and Aslam give for any operator.
Values solve_by_hand(const Problem& problem);

}  // namespace quartet::disk_fv
