#pragma once

#include <limits>
#include <string>
#include <vector>

#include "common/harness/app.hpp"

namespace quartet::testing {

/// What goes wrong in one kernel of a solve.
struct Fault {
  /// Its row in the kernel table, or the label of one parallel_for within a row.
  std::string kernel;
  /// The share of the kernel's stores that take effect, in each View that it changes on the host.
  /// Zero skips the kernel, and so a halo stays stale.
  double share_done = 0;
  /// Which of the kernel's calls go wrong, counted from 0.
  Index first_call = 0;
  Index calls = std::numeric_limits<Index>::max();
};

struct BrokenSolve {
  /// Over all ranks. Zero means that the fault never happened, or had no store to lose.
  Index damaged_calls = 0;
  std::vector<std::string> failed_checks;
};

/// Allocates, solves once with the fault on every rank, and validates. Collective.
BrokenSolve solve_with_fault(const Plan& plan, const Fault& fault, const World& world);

}  // namespace quartet::testing
