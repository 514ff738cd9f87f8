#pragma once

#include "common/kokkos_ext/vendor.hpp"

namespace quartet::triad {

/// The formula, once, for every variant and space.
template <class Value>
QUARTET_INLINE Value update(const Value& a, const Value& b) {
  return a + Value(3) * b;
}

}  // namespace quartet::triad
