#pragma once

#include "apps/disk_fv/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::disk_fv {

/// Checks the final field, of which this rank reads `rows`. Collective.
Verdict judge(const Problem& problem, const Interval& rows, const RowReader& read_row);

/// The most that judge() allocates on this rank.
double validation_bytes(const Problem& problem, const Interval& rows, int threads);

}  // namespace quartet::disk_fv
