#pragma once

// Vectors of 64-bit integers, and the widening operations that xsimd lacks.

#include <cstdint>
#include <cstring>

#include "common/simd/vector.hpp"

namespace quartet::simd {

namespace detail {

template <class T, int Bytes>
struct Native {
  using Type [[gnu::vector_size(Bytes)]] = T;
};

}  // namespace detail

template <int Bits>
using Words = typename detail::Native<std::uint64_t, Bits / 8>::Type;

/// The full product of the low 32 bits of each lane. gcc does not find the one instruction.
template <int Bits>
QUARTET_INLINE Words<Bits> multiply_low_halves(const Words<Bits>& a, const Words<Bits>& b) {
#ifdef __AVX512F__
  if constexpr (Bits == 512) {
    return Words<Bits>(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
  }
#endif
#ifdef __AVX2__
  if constexpr (Bits == 256) return Words<Bits>(_mm256_mul_epu32(__m256i(a), __m256i(b)));
#endif
#ifdef __SSE2__
  if constexpr (Bits == 128) return Words<Bits>(_mm_mul_epu32(__m128i(a), __m128i(b)));
#endif
  return (a & 0xffffffffU) * (b & 0xffffffffU);
}

/// As many floats or doubles as a vector of doubles has lanes, from any address.
template <int Bits, class Real>
QUARTET_INLINE Vector<double, Bits> load_as_doubles(const Real* from) {
  if constexpr (Bits == 0) {
    return *from;
  } else {
    typename detail::Native<Real, Bits / 64 * sizeof(Real)>::Type narrow;
    std::memcpy(&narrow, from, sizeof narrow);
    using Wide = typename detail::Native<double, Bits / 8>::Type;
    return typename Vector<double, Bits>::register_type(__builtin_convertvector(narrow, Wide));
  }
}

}  // namespace quartet::simd
