#pragma once

#include <vector>

namespace quartet::disk_fv {

inline constexpr double disk_radius = 0.5;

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

}  // namespace quartet::disk_fv
