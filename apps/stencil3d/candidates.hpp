#pragma once

#include <string>
#include <vector>

#include "apps/stencil3d/options.hpp"

namespace quartet::stencil3d {

/// The tunings for --autotune to try. Each keeps what the user has fixed; some may be refused.
std::vector<Tuning> candidate_tunings(const Tuning& fixed, const Config& config, int radius);

/// The options that select a tuning.
std::string flags_of(const Tuning& tuning);

}  // namespace quartet::stencil3d
