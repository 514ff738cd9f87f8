#pragma once

// The solution has the symmetries of a square, so an eighth of the disk determines it.

#include <algorithm>
#include <functional>
#include <vector>

#include "apps/disk_fv/problem/disk.hpp"

namespace quartet::disk_fv {

struct Cell {
  Index x = 0;
  Index y = 0;
};

/// The cells with x <= y in the first quadrant, and of those only the ones that lie within `reach`
/// cells of the rim. The others still hold 1 after so many sweeps.
class Octant {
 public:
  Octant(const Disk& disk, Index reach);

  const Disk& disk() const { return *disk_; }
  Interval rows() const { return rows_; }
  /// In this octant the rim is steep, so a cell's shortest way to it is along its row.
  Interval columns(Index y) const {
    const Index first = disk_->span(y).begin;
    return {first, std::min(first + reach_, y + 1)};
  }

  /// A row or column, mirrored into the first half of the grid.
  Index folded(Index line) const { return std::min(line, disk_->nz() - 1 - line); }
  Interval folded(const Interval& lines) const;
  /// The mirror image that has x <= y in the first quadrant.
  Cell image_of(const Cell& cell) const {
    const Index x = folded(cell.x);
    const Index y = folded(cell.y);
    return {std::min(x, y), std::max(x, y)};
  }

 private:
  const Disk* disk_;
  Index reach_;
  Interval rows_;
};

/// Where rows of unequal lengths lie when they are stored one after another.
class RaggedRows {
 public:
  RaggedRows(const Interval& rows, const std::function<Interval(Index y)>& columns_of);

  Interval rows() const { return rows_; }
  Interval columns(Index y) const { return columns_[y - rows_.begin]; }
  Index size() const { return starts_.back(); }

  /// `y` may be one past the last row.
  Index start_of(Index y) const { return starts_[y - rows_.begin]; }
  Index position(const Cell& cell) const {
    return start_of(cell.y) + cell.x - columns(cell.y).begin;
  }
  Interval positions_of(const Interval& rows) const {
    return {start_of(rows.begin), start_of(rows.end)};
  }
  /// Cutting the positions evenly gives shares of whole rows with nearly equal work.
  Interval rows_starting_in(const Interval& positions) const;

 private:
  Interval rows_;
  std::vector<Interval> columns_;
  std::vector<Index> starts_;
};

}  // namespace quartet::disk_fv
