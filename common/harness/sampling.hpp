#pragma once

#include <optional>

#include "common/harness/app.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Decides how many solves are run, and how many of them only warm up.
struct SamplingRule {
  std::optional<Index> repeat;
  std::optional<Index> warmup;
  bool few_samples = false;  ///< take about a third of the solves, as one of several passes

  /// How many solves only warm up, given how long the first one took.
  Index warmups(double first_seconds) const;
  /// Whether to stop, given the number of samples so far and their total time.
  bool enough(double first_seconds, Index samples, double sampled_seconds) const;
};

/// Allocates a plan's solver, warms it up, times it and validates it, and puts the findings in the
/// record. Output files are written only if they are wanted and the checks pass. Collective.
void execute(const Plan& plan, const SamplingRule& rule, bool output_wanted, const World& world,
             Record& record);

}  // namespace quartet
