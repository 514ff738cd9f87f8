#pragma once

#include "apps/disk_fv/problem.hpp"
#include "apps/disk_fv/validation/bessel.hpp"

namespace quartet::disk_fv {

/// What the checks and the result need to know of the final field, over the cells of all ranks. A
/// peak or an error is the largest magnitude in any cell, and is infinite if one is NaN.
struct Comparison {
  double sum = 0;
  double l2 = 0;
  double peak = 0;
  double reference_peak = 0;
  double reference_error = 0;
  double series_error = 0;
  double series_l2 = 0;  ///< the norm of the difference from the series
};

/// Each rank's `rows` start where those of the rank before end. The series may be null. Collective.
Comparison compare(const Problem& problem, const Interval& rows, const RowReader& read_row,
                   const BesselSeries* series);

}  // namespace quartet::disk_fv
