#pragma once

#include <string>
#include <vector>

#include "common/app.hpp"
#include "common/measure/statistics.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Warms up and times the solver, which is left holding the output of the last sample. Collective.
Timing sample(Solver& solver, const std::vector<KernelName>& kernels, const SamplingRule& rule,
              const World& world, const std::string& title);

}  // namespace quartet
