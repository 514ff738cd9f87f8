#pragma once

// The update of one cell, or of one SIMD vector of cells.

#include "common/base/index.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::disk_fv {

/// Whether the centre of a cell lies in the circle inscribed in the nz by nz grid.
QUARTET_INLINE bool is_in_disk(Index nz, Index x, Index y) {
  return (2 * x + 1 - nz) * (2 * x + 1 - nz) + (2 * y + 1 - nz) * (2 * y + 1 - nz) <= nz * nz;
}

/// The five-point Laplacian at unit spacing. It adds in the original's order, so that the results
/// agree to the last bit.
template <class Value>
QUARTET_INLINE Value laplacian(const Value& u, const Value& south, const Value& east,
                               const Value& north, const Value& west) {
  return Value(-4) * u + south + east + north + west;
}

/// A forward Euler step.
template <class Value>
QUARTET_INLINE Value diffuse(const Value& c, const Value& u, const Value& laplacian) {
  return u + c * laplacian;
}

/// Legendre's recurrence, which makes stage j of RKL2 from the two before it:
///   u + (2j - 1)/j c laplacian + (j - 1)/j (u - older).
/// The whole change is added to u at once. Rounding an Euler step first would bias every stage the
/// same way when c is just under 1/4, and on a fine grid in float that outgrows the method's error.
template <class Value>
struct Recurrence {
  Value scale;
  Value of_difference;

  /// The first stage is number 1, and ignores `older`.
  template <class Real>
  static QUARTET_INLINE Recurrence at(Index stage, Real c) {
    const auto j = static_cast<Real>(stage);
    const Real gain = (2 * j - 1) * c;
    const Real inverse = 1 / (j * gain);  // one division serves both, since a GPU's are slow
    return {Value(gain * gain * inverse), Value(j * (j - 1) * inverse)};
  }

  QUARTET_INLINE Value operator()(const Value& u, const Value& laplacian,
                                  const Value& older) const {
    return u + scale * (laplacian + of_difference * (u - older));
  }
};

/// A super-step ends on this mix of its start and its last stage.
template <class Value>
QUARTET_INLINE Value blend(const Value& b, const Value& start, const Value& last_stage) {
  return start + b * (last_stage - start);
}

}  // namespace quartet::disk_fv
