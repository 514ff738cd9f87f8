#pragma once

// The solution in one zone, for one direction and group or for a SIMD vector of them.

#include "common/kokkos_ext/vendor.hpp"

namespace quartet::kripke_sweep {

/// Twice a direction's cosines over the zone's widths.
template <class Value>
struct Streaming {
  Value x, y, z;
  Value sum;
};

inline constexpr int flops_per_zone = 15;

/// Diamond difference. It returns the zone's angular flux, and turns the values that enter through
/// three faces into those that leave. The slow division does not depend on the faces, so it need
/// not wait for the zone before.
template <class Value>
QUARTET_INLINE Value solve_zone(const Value& source, const Streaming<Value>& streaming,
                                const Value& total_cross_section, Value& x_face, Value& y_face,
                                Value& z_face) {
  const Value reciprocal = 1.0 / (streaming.sum + total_cross_section);
  const Value flux =
      (source + streaming.z * z_face + streaming.y * y_face + streaming.x * x_face) * reciprocal;
  x_face = 2.0 * flux - x_face;
  y_face = 2.0 * flux - y_face;
  z_face = 2.0 * flux - z_face;
  return flux;
}

}  // namespace quartet::kripke_sweep
