#include "apps/disk_fv/problem/disk.hpp"

#include <algorithm>
#include <cmath>

namespace quartet::disk_fv {

Disk::Disk(Index nz) : nz_(nz), first_cells_{0} {
  for (Index row = 0; row < nz; ++row) {
    // Distances are in half cells from the centre. The floor of the root is exact, since its
    // argument is below 2^52.
    const Index y = 2 * row + 1 - nz;
    const auto reach = static_cast<Index>(std::sqrt(static_cast<double>(nz * nz - y * y)));
    const Index first_column = ceil_div(nz - 1 - reach, 2);
    first_cells_.push_back(first_cells_.back() + nz - 2 * first_column);
  }
}

Interval Disk::span(Index row) const {
  if (!rows().contains(row)) return {nz_ / 2, nz_ / 2};
  const Index length = first_cells_[row + 1] - first_cells_[row];
  return {(nz_ - length) / 2, (nz_ + length) / 2};
}

Interval Disk::cells_in(const Interval& rows) const {
  if (rows.empty()) return {};
  return {first_cells_[rows.begin], first_cells_[rows.end]};
}

Index Disk::row_of(Index cell) const {
  return std::upper_bound(first_cells_.begin(), first_cells_.end(), cell) - first_cells_.begin() -
         1;
}

Interval Disk::block(int part, int parts) const {
  const auto begin = [&](Index p) { return cells() / parts * p + std::min(p, cells() % parts); };
  return {begin(part), begin(part + 1)};
}

}  // namespace quartet::disk_fv
