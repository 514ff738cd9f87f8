#pragma once

// How many fields a run has, where they lie in memory, and how much memory it needs.

#include "apps/disk_fv/problem.hpp"
#include "apps/disk_fv/variants/subdomain.hpp"
#include "common/harness/app.hpp"

namespace quartet::disk_fv {

// Each of these names a row of the kernel table, its profiling region and any parallel_for that it
// has.
inline constexpr const char* update_kernel = "update";
inline constexpr const char* copy_kernel = "copy";
inline constexpr const char* blend_kernel = "blend";
inline constexpr const char* halo_kernel = "halo";

inline Work work_of(const Interval& cells, const Work& per_cell) {
  const auto count = static_cast<double>(cells.size());
  return {count * per_cell.flops, count * per_cell.bytes};
}

/// Steps alternate between two fields, and RKL2 keeps the start of its super-step in a third.
inline int count_fields(const Scheme& scheme) { return scheme.is_rkl2() ? 3 : 2; }

/// Field n starts at --align + n --offset bytes into a page of this size.
Index page_bytes(const Tuning& tuning);
/// How far into the memory at `room` a field must start for that.
Index bytes_to_skip(const Tuning& tuning, int field, const void* room);

/// The plan of a variant that has so many spare fields, and no tables.
Plan plan_fields(const Problem& problem, const Config& config, const Tuning& tuning,
                 const Subdomain& subdomain, int spares = 0);

/// This rank's cells one after another, as the original stores them, with `depth` rows of ghosts.
inline Subdomain packed_subdomain(const Problem& problem, Index depth = 1) {
  return {problem.disk, problem.world.rank(), problem.world.size(), depth, 0};
}

/// The plan of a variant that reads those cells through tables of 32-bit indices. Collective.
Plan plan_with_tables(const Problem& problem, const Config& config, const Tuning& tuning,
                      double table_bytes_per_cell);

}  // namespace quartet::disk_fv
