#pragma once

#include <optional>

#include "apps/disk_fv/problem/disk.hpp"

namespace quartet::disk_fv {

/// The number of RKL2 super-steps that comes within 10% of the error of so many Euler steps in the
/// fewest sweeps. It is empty if none does in fewer sweeps than Euler takes.
std::optional<Index> choose_super_steps(const Disk& disk, Index euler_steps);

}  // namespace quartet::disk_fv
