#pragma once

#include <vector>

#include "apps/disk_fv/validation/octant_solver.hpp"

namespace quartet::disk_fv {

/// What the final field should be, in every cell of one rank's rows.
class Reference {
 public:
  /// Solves on the octant, and brings each rank the mirror images of its rows. Collective.
  Reference(const Problem& problem, const Interval& rows);

  /// The most that the constructor allocates on this rank.
  static double bytes(const Problem& problem, const Interval& rows);

  /// The cell must be in the disk, and in those rows.
  double at(Index x, Index y) const {
    const Cell image = solver_.octant().image_of({x, y});
    return images_.columns(image.y).contains(image.x) ? values_[images_.position(image)] : 1;
  }

 private:
  OctantSolver solver_;
  RaggedRows images_;
  std::vector<double> values_;
};

}  // namespace quartet::disk_fv
