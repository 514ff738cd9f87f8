#pragma once

#include <vector>

#include "apps/disk_fv/problem/disk.hpp"

namespace quartet::disk_fv {

/// A row in memory. Column x is at position `origin + x`, and its cells are in [first, end).
struct Row {
  Index origin = 0;
  int first = 0;
  int end = 0;
};

/// Consecutive positions of a field that go to, or come from, another rank.
struct Segment {
  int peer = 0;
  Interval positions;
};

Index length_of(const std::vector<Segment>& segments);

/// A rank's rows or cells, split so that computing can overlap with communication. The inner part
/// reads no ghost, and can be updated while the ghosts travel. Any of the parts may be empty.
template <class Part>
struct Parts {
  Part below;
  Part inner;
  Part above;
};

/// One rank's block of cells, the ghosts around it, and their positions in a field. A ghost is a
/// copy of another rank's cell. A field holds whole rows in the order of the numbering, so
/// consecutive cells are contiguous. A position that is not a cell holds zero, and position 0 is
/// never a cell.
class Subdomain {
 public:
  /// The ghosts reach `depth` rows past the block. If `lanes` is 0, the cells follow one another
  /// without gaps. Otherwise rows are aligned to vectors of so many lanes, with zeros around them.
  Subdomain(const Disk& disk, int rank, int ranks, Index depth, Index lanes);

  const Disk& disk() const { return *disk_; }
  /// The number of positions in a field.
  Index size() const { return size_; }
  Index depth() const { return depth_; }
  bool is_cut_below() const { return rank_ > 0; }
  bool is_cut_above() const { return rank_ + 1 < ranks_; }

  /// The rows with any own cell. The first and the last may be shared with other ranks.
  Interval own_rows() const { return disk_->rows_of(own_cells()); }
  /// The own rows and those of the ghosts.
  Interval held_rows() const { return rows_held_by(rank_); }
  /// The rows that start with an own cell, so that each row of the disk falls to one rank.
  Interval reported_rows() const;
  /// The own rows that can take so many steps without reading a ghost. There may be none.
  Interval inner_rows(Index steps) const;
  Interval own_positions() const { return positions_of(own_cells()); }

  /// Splits the own rows for `depth` steps at a time.
  Parts<Interval> split_rows() const;
  /// Splits the own positions for one step at a time.
  Parts<Interval> split_positions() const;

  /// `number` is a held row, or the one next to them on either side.
  const Row& row(Index number) const { return rows_[number - first_row_]; }

  /// The messages that fill the ghosts of all ranks.
  std::vector<Segment> sends() const { return segments(true); }
  std::vector<Segment> receives() const { return segments(false); }

 private:
  Interval own_cells() const { return disk_->block(rank_, ranks_); }
  Interval rows_held_by(int rank) const;
  Interval positions_of(const Interval& cells) const;
  std::vector<Segment> segments(bool outgoing) const;

  const Disk* disk_;
  int rank_;
  int ranks_;
  Index depth_;
  Index first_row_;
  Index size_;
  std::vector<Row> rows_;
};

}  // namespace quartet::disk_fv
