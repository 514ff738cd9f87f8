#pragma once

#include <vector>

namespace quartet::disk_fv {

inline constexpr double disk_radius = 0.5;
inline constexpr double first_zero_of_j0 = 2.404825557695773;

/// Late in a run only the smoothest mode is left, and the field falls as exp(-decay_rate t).
inline constexpr double decay_rate =
    first_zero_of_j0 * first_zero_of_j0 / (disk_radius * disk_radius);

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
