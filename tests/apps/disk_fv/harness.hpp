#pragma once

#include <string>
#include <vector>

#include "apps/disk_fv/problem.hpp"
#include "common/harness/app.hpp"
#include "tests/support/support.hpp"

namespace quartet::disk_fv {

using Values = std::vector<double>;
using Planner = Plan (*)(const Problem&, const Config&, const Tuning&);

/// A problem that the tests solve in this process, on all its ranks.
struct Case {
  explicit Case(Index nz) { options.nz = nz; }

  /// Awkward sizes, down to one cell per rank.
  static Case random(testing::Dice& dice, Integrator integrator);

  Problem problem() const;
  std::string description() const;

  /// Solves twice, as sampling does, and validates.
  Verdict solve(Planner planner) const;
  /// The nz by nz values of a solve that must pass.
  Values field(Planner planner) const;

  Options options;
  Config config;
};

/// The GPU's tuned kernel, run by the launch layer on a CPU.
Plan plan_tiles_on_host(const Problem& problem, const Config& config, const Tuning& tuning);

double result_of(const Verdict& verdict, const std::string& name);

bool is_in_disk(Index nz, Index x, Index y);

/// The final field, from loops that share no code with the app. RKL2 is in the form that Meyer,
/// Balsara and Aslam give for any operator.
Values solve_by_hand(const Problem& problem);

}  // namespace quartet::disk_fv
