#pragma once

// One reading of the final field, which gathers all that the checks and the result need.

#include <functional>

#include "apps/disk_fv/bessel.hpp"
#include "apps/disk_fv/problem.hpp"

namespace quartet::disk_fv {

/// Fills all nz columns of a row, with zeros outside the disk. Threads call it at once.
using RowReader = std::function<void(Index y, double* row)>;

/// Of some values over the cells of all ranks.
struct Norms {
  double sum = 0;
  double l2 = 0;
  double max = 0;  ///< of their magnitudes; infinite if one is NaN
};

struct Comparison {
  Norms field;
  Norms reference;
  Norms reference_error;
  Norms series_error;
};

/// Collective. Each row must be in the `rows` of one rank. The series may be null.
Comparison compare(const Problem& problem, const Interval& rows, const RowReader& read_row,
                   const BesselSeries* series);

}  // namespace quartet::disk_fv
