#pragma once

// One reading of the final field, which gathers all that the checks and the result need.

#include <functional>

#include "apps/disk_fv/bessel.hpp"
#include "apps/disk_fv/problem.hpp"
#include "apps/disk_fv/replay.hpp"

namespace quartet::disk_fv {

/// Fills all nz columns of a row, with zeros outside the disk. Threads call it at once.
using RowReader = std::function<void(Index y, double* row)>;

/// Over all ranks. An error is infinite if a value is NaN.
struct Survey {
  double sum = 0;
  double sum_of_squares = 0;
  double max = 0;
  double beyond_bounds = 0;  ///< of 0 and 1
  double asymmetry = 0;      ///< between weighted means of rows and columns that mirror each other
  double series_error = 0;
  double series_squared_errors = 0;
  double replay_error = 0;
};

/// Collective. Each row must be in the `rows` of one rank. Either reference may be null.
Survey survey(const Problem& problem, const Interval& rows, const RowReader& read_row,
              const BesselSeries* series, const Replay* replay);

}  // namespace quartet::disk_fv
