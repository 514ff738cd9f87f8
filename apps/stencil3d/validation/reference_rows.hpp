#pragma once

#include <array>
#include <vector>

#include "apps/stencil3d/state.hpp"

namespace quartet::stencil3d {

/// The final values of the rows around the one that changes most in the first step, recomputed with
/// the validator's own loops. Each step updates only the rows that can still reach them. All of it
/// is collective.
class ReferenceRows {
 public:
  /// It overwrites the state, which must be the start.
  explicit ReferenceRows(State state);

  /// At most how many cell updates that takes, and how many bytes it keeps on this rank.
  static double updates(const Problem& problem);
  static double bytes(const Problem& problem);

  double largest_value() const { return largest_value_; }
  /// The least and the largest difference of the current field from the recomputed values. A NaN
  /// makes both infinite.
  std::array<double, 2> range_of_differences(const State& state) const;

 private:
  struct KeptRow {
    Index y;
    Index z;
    Row values;
  };

  /// How many steps it takes a change in this row of the block to reach a kept row.
  Index steps_away(Index y, Index z) const;

  const Problem& problem_;
  Box block_;
  std::array<Index, 2> focus_{};  ///< y and z, in the whole grid, of the row that changes most
  std::vector<KeptRow> kept_;
  double largest_value_ = 0;
};

}  // namespace quartet::stencil3d
