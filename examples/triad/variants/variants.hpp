#pragma once

#include "common/app.hpp"
#include "examples/triad/problem.hpp"

namespace quartet::triad {

Plan plan_copying(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::triad
