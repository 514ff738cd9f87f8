#pragma once

#include "common/kokkos_ext/vendor.hpp"

namespace quartet::eemumu {

/// A four-momentum, in GeV.
template <class Value>
struct Momentum {
  Value e, x, y, z;
};

inline constexpr int event_components = 16;
inline constexpr int antimuon_z = 11;  ///< the component whose sign says forward or backward

/// The momenta of the e+, e-, mu+ and mu-. If `Value` is a SIMD vector, each lane is one event.
template <class Value>
struct Event {
  Momentum<Value> p[4];

  /// The components in order: the e, x, y and z of the e+, then those of the e-, and so on.
  QUARTET_INLINE Value& operator[](int k) {
    Momentum<Value>& one = p[k / 4];
    return k % 4 == 0 ? one.e : k % 4 == 1 ? one.x : k % 4 == 2 ? one.y : one.z;
  }

  /// Whether the mu+ goes the way of the e+, which is along z.
  QUARTET_INLINE bool is_forward() const { return p[2].z > 0; }
};

struct EvaluatedEvent {
  Event<double> event;
  double value;  ///< the squared matrix element
};

/// The event in another precision.
template <class To, class From>
QUARTET_INLINE Event<To> converted(Event<From> event) {
  Event<To> result{};
  QUARTET_UNROLL
  for (int k = 0; k < event_components; ++k) result[k] = static_cast<To>(event[k]);
  return result;
}

// The centre-of-mass energies, in GeV, at which no step leaves the range of a float.
inline constexpr double least_energy = 1e-3;
inline constexpr double most_energy = 1e7;

}  // namespace quartet::eemumu
