#include "apps/disk_fv/validation/octant.hpp"

namespace quartet::disk_fv {

Octant::Octant(const Disk& disk, Index reach)
    : disk_(&disk), reach_(reach), rows_{0, ceil_div(disk.nz(), 2)} {
  while (columns(rows_.begin).empty()) ++rows_.begin;
}

Interval Octant::folded(const Interval& lines) const {
  if (lines.empty()) return {};
  const Index nearest_middle = std::clamp(rows_.end - 1, lines.begin, lines.end - 1);
  return {std::min(folded(lines.begin), folded(lines.end - 1)), folded(nearest_middle) + 1};
}

RaggedRows::RaggedRows(const Interval& rows, const std::function<Interval(Index)>& columns_of)
    : rows_(rows), starts_{0} {
  for (Index y = rows.begin; y < rows.end; ++y) {
    columns_.push_back(columns_of(y));
    starts_.push_back(starts_.back() + columns_.back().size());
  }
}

Interval RaggedRows::rows_starting_in(const Interval& positions) const {
  const auto first_row_from = [&](Index position) {
    return rows_.begin +
           (std::lower_bound(starts_.begin(), starts_.end(), position) - starts_.begin());
  };
  return {first_row_from(positions.begin), first_row_from(positions.end)};
}

}  // namespace quartet::disk_fv
