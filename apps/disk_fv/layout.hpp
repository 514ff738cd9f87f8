#pragma once

#include <vector>

#include "apps/disk_fv/disk.hpp"
#include "apps/disk_fv/segments.hpp"

namespace quartet::disk_fv {

/// A row in memory: column x is at position `origin + x`, and the cells are [first, end).
struct Row {
  Index origin = 0;
  int first = 0;
  int end = 0;
};

/// Where one rank keeps its block of cells and the ghosts around it. It holds whole rows in the
/// order of the numbering, so any run of cells is contiguous. What is not a cell is zero, as
/// position 0 always is.
class Layout {
 public:
  /// Ghosts reach `depth` rows past the block's own. With `lanes` 0, cells follow one another.
  /// Otherwise columns are aligned to vectors of so many, and zeros surround the cells.
  Layout(const Disk& disk, int rank, int ranks, Index depth, Index lanes);

  const Disk& disk() const { return *disk_; }
  Index size() const { return size_; }
  Index depth() const { return depth_; }
  Interval own_cells() const { return disk_->block(rank_, ranks_); }
  /// Those with any own cell. The first and last may be shared with other ranks.
  Interval own_rows() const { return disk_->rows_of(own_cells()); }
  Interval held_rows() const { return rows_held_by(rank_); }
  /// Those that start with an own cell, so that each row of the disk falls to one rank.
  Interval reported_rows() const;
  /// The own rows that can take so many steps without ghosts. It may be empty.
  Interval inner_rows(Index steps) const;
  bool is_cut_below() const { return rank_ > 0; }
  bool is_cut_above() const { return rank_ + 1 < ranks_; }

  /// A held row, or the one next to them on either side.
  const Row& row(Index number) const { return rows_[number - first_row_]; }
  /// From the first to the last of some held cells.
  Interval positions_of(const Interval& cells) const;
  Segments exchange() const;

 private:
  Interval rows_held_by(int rank) const;

  const Disk* disk_;
  int rank_;
  int ranks_;
  Index depth_;
  Index first_row_;
  Index size_;
  std::vector<Row> rows_;
};

}  // namespace quartet::disk_fv
