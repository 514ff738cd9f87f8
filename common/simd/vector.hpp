#pragma once

// SIMD vectors by width, over xsimd, with plain scalars as width 0, and the few operations that
// differ between the two or that xsimd lacks.

#include <cstdint>
#include <type_traits>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "common/kokkos_ext/vendor.hpp"
#include "common/simd/widths.hpp"

namespace quartet::simd {

template <class Real, int Bits>
using Vector = std::conditional_t<Bits == 0, Real,
                                  xsimd::make_sized_batch_t<Real, lanes_of(Bits, sizeof(Real))>>;

template <class Value>
inline constexpr int lanes = 1;
template <class Real, class Arch>
inline constexpr int lanes<xsimd::batch<Real, Arch>> = xsimd::batch<Real, Arch>::size;

/// From an address that is aligned to the vector.
template <class Value, class Real>
QUARTET_INLINE Value load(const Real* from) {
  if constexpr (lanes<Value> == 1) {
    return *from;
  } else {
    return Value::load_aligned(from);
  }
}

template <class Value, class Real>
QUARTET_INLINE void store(Real* to, const Value& value) {
  if constexpr (lanes<Value> == 1) {
    *to = value;
  } else {
    value.store_aligned(to);
  }
}

/// a * b + c, fused wherever the CPU can, even if the compiler would choose not to.
template <class Value>
QUARTET_INLINE Value multiply_add(const Value& a, const Value& b, const Value& c) {
  if constexpr (lanes<Value> == 1) {
    return a * b + c;
  } else {
    return xsimd::fma(a, b, c);
  }
}

namespace detail {

template <int First, class Register, int... Lane>
QUARTET_INLINE Register window(Register low, Register high,
                               std::integer_sequence<int, Lane...> /*lanes*/) {
#ifdef __clang__
  return __builtin_shufflevector(low, high, (First + Lane)...);
#else
  // gcc finds the short instruction sequences only for integer lanes, and at 512 bits not at all.
  constexpr int lane_bytes = sizeof(Register) / sizeof...(Lane);
  using Integer = std::conditional_t<lane_bytes == 4, std::int32_t, std::int64_t>;
  using Integers [[gnu::vector_size(sizeof(Register))]] = Integer;
#ifdef __AVX512F__
  if constexpr (sizeof(Register) == 64) {
    return Register(
        _mm512_maskz_alignr_epi32(0xffff, __m512i(high), __m512i(low), First * lane_bytes / 4));
  }
#endif
  return Register(__builtin_shuffle(Integers(low), Integers(high), Integers{(First + Lane)...}));
#endif
}

}  // namespace detail

/// The vector that starts at lane `First` of `low` and runs on into `high`. It replaces an
/// unaligned load. xsimd's extract_pair does the same through memory.
template <int First, class Value>
QUARTET_INLINE Value window(const Value& low, const Value& high) {
  static_assert(0 <= First && First < lanes<Value>);
  if constexpr (First == 0) {
    return low;
  } else {
    return detail::window<First>(low.data, high.data,
                                 std::make_integer_sequence<int, lanes<Value>>{});
  }
}

}  // namespace quartet::simd
