#pragma once

#include <algorithm>
#include <vector>

#include "common/base/index.hpp"

namespace quartet::disk_fv {

/// From `begin` up to but not including `end`.
struct Interval {
  Index begin = 0;
  Index end = 0;

  Index size() const { return std::max<Index>(end - begin, 0); }
  bool empty() const { return end <= begin; }
  bool contains(Index i) const { return begin <= i && i < end; }
  Interval widened(Index by) const { return {begin - by, end + by}; }
  Interval within(const Interval& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
};

/// The cells of an nz by nz grid whose centres lie in its inscribed circle, numbered row by row.
/// Rows, columns and numbers count from 0. It stores one number per row.
class Disk {
 public:
  explicit Disk(Index nz);

  Index nz() const { return nz_; }
  Index cells() const { return first_cells_.back(); }
  Interval rows() const { return {0, nz_}; }

  /// The columns of a row's cells. Empty for a row outside the grid.
  Interval span(Index row) const;
  /// The numbers of the cells in rows of the grid.
  Interval cells_in(const Interval& rows) const;
  Index row_of(Index cell) const;
  Interval rows_of(const Interval& cells) const {
    return {row_of(cells.begin), row_of(cells.end - 1) + 1};
  }

  /// One of several consecutive blocks of cells. The low ones take the remainder.
  Interval block(int part, int parts) const;

 private:
  Index nz_;
  std::vector<Index> first_cells_;
};

}  // namespace quartet::disk_fv
