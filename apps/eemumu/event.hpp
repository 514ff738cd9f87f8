#pragma once

#include "common/kokkos_ext/vendor.hpp"

namespace quartet::eemumu {

/// In GeV.
template <class Value>
struct Momentum {
  Value e, x, y, z;
};

/// One event, or one SIMD batch of them: e+, e-, mu+, mu-.
template <class Value>
struct Event {
  Momentum<Value> p[4];
};

struct EvaluatedEvent {
  Event<double> event;
  double value;  ///< the squared matrix element
};

template <class To, class From>
QUARTET_INLINE Event<To> converted(const Event<From>& event) {
  Event<To> result{};
  QUARTET_UNROLL
  for (int i = 0; i < 4; ++i) {
    const Momentum<From>& p = event.p[i];
    result.p[i] = {To(p.e), To(p.x), To(p.y), To(p.z)};
  }
  return result;
}

// The centre-of-mass energies, in GeV, at which no step leaves the range of a float.
inline constexpr double least_energy = 1e-3;
inline constexpr double most_energy = 1e7;

}  // namespace quartet::eemumu
