#pragma once

#include <cfloat>
#include <cmath>
#include <type_traits>

#include "common/base/index.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::eemumu {

QUARTET_INLINE bool is_abnormal(double value) { return !(std::abs(value) <= DBL_MAX); }

/// All that is kept of a set of events. The sums are in double at either precision.
struct Sums {
  Index normal = 0;
  Index abnormal = 0;  ///< values that are NaN or infinite; they are left out of all else
  Index zeros = 0;
  double values = 0;
  double squares = 0;
  double forward_values = 0;  ///< over the events whose mu+ goes the way of the e+
  double forward_squares = 0;
  double min = HUGE_VAL;
  double max = -HUGE_VAL;

  QUARTET_INLINE void add(double value, bool forward) {
    if (is_abnormal(value)) {
      ++abnormal;
      return;
    }
    const double ahead = forward ? value : 0;
    normal += 1;
    zeros += value == 0 ? 1 : 0;
    values += value;
    squares += value * value;
    forward_values += ahead;
    forward_squares += ahead * ahead;
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
};

/// Adds the events of `part` to `total`. With this operator, a Sums can be the result of a
/// Kokkos::parallel_reduce. It is a template because Kokkos 3 passes volatile operands.
template <class T, class = std::enable_if_t<std::is_same_v<std::remove_volatile_t<T>, Sums>>>
QUARTET_INLINE void operator+=(T& total, const T& part) {
  total.normal += part.normal;
  total.abnormal += part.abnormal;
  total.zeros += part.zeros;
  total.values += part.values;
  total.squares += part.squares;
  total.forward_values += part.forward_values;
  total.forward_squares += part.forward_squares;
  if (part.min < total.min) total.min = part.min;
  if (part.max > total.max) total.max = part.max;
}

inline constexpr double statistics_flops = 6;

}  // namespace quartet::eemumu
