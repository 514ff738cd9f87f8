#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "common/base/index.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::eemumu {

/// All that is kept of a set of events, in double at either precision.
struct Sums {
  Index normal = 0;
  Index abnormal = 0;  ///< not finite; these are left out of all else
  Index zeros = 0;
  double values = 0;
  double squares = 0;
  double forward_values = 0;  ///< where the mu+ follows the e+
  double forward_squares = 0;
  double min = HUGE_VAL;
  double max = -HUGE_VAL;

  QUARTET_INLINE void add(double value, bool forward) {
    if (!(std::abs(value) <= DBL_MAX)) {
      ++abnormal;
      return;
    }
    const double ahead = forward ? value : 0;
    add({1, 0, value == 0 ? 1 : 0, value, value * value, ahead, ahead * ahead, value, value});
  }

  QUARTET_INLINE void add(const Sums& other) {
    normal += other.normal;
    abnormal += other.abnormal;
    zeros += other.zeros;
    values += other.values;
    squares += other.squares;
    forward_values += other.forward_values;
    forward_squares += other.forward_squares;
    min = other.min < min ? other.min : min;
    max = other.max > max ? other.max : max;
  }
};

/// The largest relative difference between their members. Infinite if one is NaN.
inline double difference(const Sums& a, const Sums& b) {
  double largest = 0;
  const auto compare = [&](auto member) {
    if (a.*member == b.*member) return;
    const double relative = std::abs(static_cast<double>(a.*member) / b.*member - 1);
    largest = std::isnan(relative) ? HUGE_VAL : std::max(largest, relative);
  };
  for (const auto count : {&Sums::normal, &Sums::abnormal, &Sums::zeros}) compare(count);
  for (const auto real : {&Sums::values, &Sums::squares, &Sums::forward_values,
                          &Sums::forward_squares, &Sums::min, &Sums::max}) {
    compare(real);
  }
  return largest;
}

inline constexpr double statistics_flops = 6;

}  // namespace quartet::eemumu
