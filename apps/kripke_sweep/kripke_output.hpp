#pragma once

#include <string>

#include "apps/kripke_sweep/problem.hpp"
#include "common/record/record.hpp"

namespace quartet::kripke_sweep {

/// Notes on Kripke's flags that had no effect, the probes, and the lines that Kripke's scripts
/// parse.
std::string kripke_output(const Problem& problem, const Record& record);

}  // namespace quartet::kripke_sweep
