#pragma once

#include <optional>
#include <vector>

#include "apps/disk_fv/problem.hpp"

namespace quartet::disk_fv {

/// The untimed reference: up to 257 by 257 cells at the rim of one quadrant, recomputed in double
/// by loops of its own. The ranks share the cells around them that can have any influence.
class Replay {
 public:
  explicit Replay(const Problem& problem);

  /// Over all ranks.
  double updates() const;
  /// On one rank.
  double bytes() const;

  /// Collective.
  void run();

  /// For a cell of any quadrant, if it or its mirror image was sampled.
  std::optional<double> at(Index x, Index y) const {
    const Index last = problem_.disk.nz() - 1;
    x = std::min(x, last - x);
    y = std::min(y, last - y);
    if (!columns_.contains(x) || !rows_.contains(y)) return std::nullopt;
    return values_[(y - rows_.begin) * columns_.size() + x - columns_.begin];
  }

 private:
  const Problem& problem_;
  Interval columns_;  ///< of the samples
  Interval rows_;
  Interval patch_columns_;
  Interval patch_rows_;
  std::vector<double> values_;
};

}  // namespace quartet::disk_fv
