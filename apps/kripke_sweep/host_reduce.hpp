#pragma once

// Reductions on the host through Kokkos, for the files of validation and output, which do not
// include Kokkos.

#include <functional>
#include <string>

#include "common/base/index.hpp"

namespace quartet::kripke_sweep {

/// The sum, or the largest, of `term(i)` for all i below `count`. A maximum ignores NaN.
double host_sum(const std::string& label, Index count, const std::function<double(Index)>& term);
double host_max(const std::string& label, Index count, const std::function<double(Index)>& term);

}  // namespace quartet::kripke_sweep
