#pragma once

#include <vector>

#include "apps/disk_fv/problem/disk.hpp"

namespace quartet::disk_fv {

/// The exact solution at one time, on a disk of any radius that starts at 1.
class BesselSeries {
 public:
  /// Keeps every term that is not lost to round-off: 10 at time 0.01, and more the earlier it is.
  BesselSeries(double radius, double time);

  double at(double r) const;

 private:
  struct Term {
    double wavenumber;
    double amplitude;
  };
  std::vector<Term> terms_;
};

/// A series as a table over r^2, because a Bessel function for each term and cell would take long.
class BesselTable {
 public:
  BesselTable(const BesselSeries& series, Index nz);

  /// Interpolates at the centre of a cell of the disk.
  double at(Index x, Index y) const {
    const Index r2 = (2 * x + 1 - nz_) * (2 * x + 1 - nz_) + (2 * y + 1 - nz_) * (2 * y + 1 - nz_);
    const double place = intervals() * static_cast<double>(r2) / static_cast<double>(nz_ * nz_);
    const auto i = static_cast<Index>(place);
    return values_[i] + (place - static_cast<double>(i)) * (values_[i + 1] - values_[i]);
  }

 private:
  double intervals() const { return static_cast<double>(values_.size() - 2); }

  Index nz_;
  std::vector<double> values_;
};

}  // namespace quartet::disk_fv
