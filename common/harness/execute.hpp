#pragma once

#include "common/harness/app.hpp"
#include "common/harness/sampling.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Allocates, samples and validates a plan, and puts what it finds in the record. Output is written
/// only if it is wanted and right. Collective.
void execute(const Plan& plan, const SamplingRule& rule, bool output_wanted, const World& world,
             Record& record);

}  // namespace quartet
