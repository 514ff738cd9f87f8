#pragma once

#include <vector>

#include "common/base/interval.hpp"

namespace quartet::disk_fv {

inline constexpr double disk_radius = 0.5;
inline constexpr double first_zero_of_j0 = 2.404825557695773;

/// Late in a run only the smoothest mode is left, and the field falls as exp(-decay_rate t).
inline constexpr double decay_rate =
    first_zero_of_j0 * first_zero_of_j0 / (disk_radius * disk_radius);

/// The cells of an nz by nz grid whose centres lie in its inscribed circle, numbered row by row.
/// Rows, columns and numbers count from 0. It stores one number per row.
class Disk {
 public:
  explicit Disk(Index nz);

  Index nz() const { return nz_; }
  Index cells() const { return first_cells_.back(); }
  Interval rows() const { return {0, nz_}; }

  /// The columns of a row's cells. There are none for a row outside the grid.
  Interval span(Index row) const;
  /// The numbers of the cells in these rows, which must lie in the grid.
  Interval cells_in(const Interval& rows) const;
  Index row_of(Index cell) const;
  Interval rows_of(const Interval& cells) const {
    return {row_of(cells.begin), row_of(cells.end - 1) + 1};
  }

  /// One of several consecutive blocks of cells. As in the original, the first blocks are a cell
  /// longer when the cells do not divide evenly.
  Interval block(int part, int parts) const;

 private:
  Index nz_;
  std::vector<Index> first_cells_;
};

}  // namespace quartet::disk_fv
