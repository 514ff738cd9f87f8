#pragma once

// The update of one cell, or of one SIMD batch of cells.

#include "common/index.hpp"
#include "common/portable.hpp"

namespace quartet::disk_fv {

/// A forward Euler step. The order of the additions is the original's, and so is every bit.
template <class Value>
QUARTET_INLINE Value diffuse(const Value& c, const Value& u, const Value& south, const Value& east,
                             const Value& north, const Value& west) {
  return u + c * (Value(-4) * u + south + east + north + west);
}

/// Legendre's recurrence, which makes a stage of RKL2 from the two before it.
template <class Value>
struct Recurrence {
  Value of_diffused;
  Value of_older;

  /// The first stage is number 1, and ignores `older`.
  template <class Real>
  static QUARTET_INLINE Recurrence at(Index stage) {
    const Real weight = 2 - 1 / static_cast<Real>(stage);
    return {Value(weight), Value(1 - weight)};
  }

  QUARTET_INLINE Value operator()(const Value& diffused, const Value& older) const {
    return of_diffused * diffused + of_older * older;
  }
};

/// The end of a super-step, from its start and its last stage.
template <class Value>
QUARTET_INLINE Value blend(const Value& b, const Value& start, const Value& last_stage) {
  return start + b * (last_stage - start);
}

}  // namespace quartet::disk_fv
