#pragma once

#include <string>
#include <vector>

#include "common/harness/app.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Decides how many solves are run, and how many of them only warm up.
struct SamplingRule {
  std::optional<Index> repeat;
  std::optional<Index> warmup;
  bool few_samples = false;  ///< a third of the solves, for one of several passes

  /// Given the seconds of the first solve.
  Index warmups(double first_seconds) const;
  /// Given the number of samples so far and their total time.
  bool enough(double first_seconds, Index samples, double sampled_seconds) const;
};

/// Warms up and times the solver, which is left holding the output of the last sample. Collective.
Timing sample(Solver& solver, const std::vector<KernelName>& kernels, SamplingRule rule,
              const World& world, const std::string& title);

}  // namespace quartet
