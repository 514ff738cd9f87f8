#pragma once

// The sine, cosine and logarithm that phase space needs, for its narrow range of arguments and
// without branches. xsimd's general ones would take most of a run's time.

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "apps/eemumu/physics/model.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::eemumu {

/// So many terms of each series reach round-off in the ranges given below.
template <class Real>
inline constexpr int circle_terms = sizeof(Real) == 8 ? 11 : 7;
template <class Real>
inline constexpr int logarithm_terms = sizeof(Real) == 8 ? 10 : 5;

/// The sum over k of Series::coefficient(k) x^k.
template <class Series, class Real, int Terms, int K = 0, class Value>
QUARTET_INLINE Value polynomial(const Value& x) {
  constexpr auto coefficient = static_cast<Real>(Series::coefficient(K));
  if constexpr (K + 1 == Terms) {
    return Value(coefficient);
  } else {
    return polynomial<Series, Real, Terms, K + 1>(x) * x + Value(coefficient);
  }
}

/// The Taylor series in x^2 of cos(pi x) if `FirstPower` is 0, and of sin(pi x) / x if it is 1.
template <int FirstPower>
struct CircleSeries {
  static QUARTET_INLINE constexpr double coefficient(int k) {
    double term = k % 2 == 0 ? 1 : -1;
    for (int factor = 1; factor <= FirstPower + 2 * k; ++factor) term *= pi / factor;
    return term;
  }
};

// These two give cos(pi x) and sin(pi x), for x from -1/2 to 1/2.
template <class Real, class Value>
QUARTET_INLINE Value cos_pi(const Value& x) {
  return polynomial<CircleSeries<0>, Real, circle_terms<Real>>(x * x);
}
template <class Real, class Value>
QUARTET_INLINE Value sin_pi(const Value& x) {
  return polynomial<CircleSeries<1>, Real, circle_terms<Real>>(x * x) * x;
}

/// The Taylor series in x^2 of 2 artanh(x) / x. Note that log(m) is 2 artanh((m - 1) / (m + 1)).
struct LogarithmSeries {
  static QUARTET_INLINE constexpr double coefficient(int k) { return 2.0 / (2 * k + 1); }
};

/// The logarithms of a SIMD vector of positive normal numbers. Each number is split into 2^n m,
/// with m within a factor of root 2 of one.
template <class Real, class Value>
inline __attribute__((always_inline)) Value vector_logarithm(const Value& x) {
  using Word = std::conditional_t<sizeof(Real) == 8, std::uint64_t, std::uint32_t>;
  using Words [[gnu::vector_size(sizeof(Value))]] = Word;
  using Register = typename Value::register_type;
  constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  constexpr Word bias = std::numeric_limits<Real>::max_exponent - 1;
  constexpr Word unit = Word{1} << fraction_bits;
  constexpr Word root_half = (bias - 1) * unit + static_cast<Word>(0.4142135623730951 * unit);

  const Words shifted = Words(x.data) + (bias * unit - root_half);
  const Value m(Register((shifted & (unit - 1)) + root_half));
  // Writing an integer into the fraction bits of the number `unit` gives the sum of the two.
  const Value n = Value(Register((shifted >> fraction_bits) | (bias + fraction_bits) * unit)) -
                  Value(static_cast<Real>(unit + bias));
  const Value ratio = (m - Value(1.0F)) / (m + Value(1.0F));
  return n * Value(static_cast<Real>(0.6931471805599453)) +
         ratio * polynomial<LogarithmSeries, Real, logarithm_terms<Real>>(ratio * ratio);
}

template <class Real, class Value>
QUARTET_INLINE Value logarithm(const Value& x) {
  if constexpr (std::is_same_v<Value, Real>) {
    return std::log(x);
  } else {
    return vector_logarithm<Real>(x);
  }
}

}  // namespace quartet::eemumu
