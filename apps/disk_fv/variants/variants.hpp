#pragma once

#include "apps/disk_fv/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::disk_fv {

Plan plan_native(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_gather(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_compact(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_spmv(const Problem& problem, const Config& config, const Tuning& tuning);
Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning);

/// What tuned becomes on a GPU.
Plan plan_tiles(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::disk_fv
