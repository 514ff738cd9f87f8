#pragma once

#include "apps/kripke_sweep/variants/tuned/lanes.hpp"

namespace quartet::kripke_sweep {

/// A row of zones along x, for one chunk of groups and one tile of directions. The pointers are to
/// the upwind zone's values.
struct RowTask {
  Index zones;
  Index step;  ///< 1 or -1 zones
  Index moments;
  Index zone_stride;  ///< from one zone's moments to the next zone's
  Index directions;
  const double* coefficients;
  const PerMaterial* shares;
  const double* totals;  ///< a vector per material
  const double* source;
  double* flux;
  double* x_face;
  double* y_face;
  double* z_face;
  Index face_stride;  ///< from one zone's face values to the next zone's
};

/// L+, the solution and L, for each zone of the row.
using RowSweep = void (*)(const RowTask&);

RowSweep find_row_sweep(const Lanes& lanes, int slots);

}  // namespace quartet::kripke_sweep
