#pragma once

// Loads that fill a vector with copies of a few doubles, which xsimd lacks.

#include "common/simd/vector.hpp"

namespace quartet::simd {

/// `Count` doubles, again and again. It is a power of two, and `from` is aligned to that many.
template <class Value, int Count>
QUARTET_INLINE Value load_repeated(const double* from) {
  if constexpr (Count == lanes<Value>) {
    return load<Value>(from);
  } else if constexpr (Count == 1) {
    return Value(*from);
#ifdef __AVX512F__
  } else if constexpr (lanes<Value> == 8 && Count == 4) {
    return _mm512_maskz_broadcast_f64x4(0xff, _mm256_load_pd(from));
  } else if constexpr (lanes<Value> == 8) {
    return __m512d(_mm512_maskz_broadcast_f32x4(0xffff, __m128(_mm_load_pd(from))));
#endif
  } else {
    static_assert(lanes<Value> == 4 && Count == 2);
    return typename Value::register_type{from[0], from[1], from[0], from[1]};
  }
}

}  // namespace quartet::simd
