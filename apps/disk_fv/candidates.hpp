#pragma once

#include <string>
#include <vector>

#include "apps/disk_fv/options.hpp"

namespace quartet::disk_fv {

/// The tunings for --autotune to try. Each keeps what the user has fixed.
std::vector<Tuning> candidate_tunings(const Tuning& fixed, const Config& config);

/// The options that select a candidate.
std::string flags_of(const Tuning& tuning);

}  // namespace quartet::disk_fv
