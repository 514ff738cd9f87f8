#pragma once

// PhiloxStream for a SIMD vector of consecutive events. Random123 has no vector form of it.

#include "apps/eemumu/physics/random.hpp"
#include "apps/eemumu/variants/simd_words.hpp"
#include "common/simd/vector.hpp"

namespace quartet::eemumu {

template <class Real, int Bits>
class PhiloxVectors {
 public:
  using Value = simd::Vector<Real, Bits>;

  PhiloxVectors(const Source& source, Index first) : seed_(source.seed) {
    for (int lane = 0; lane < Bits / 64; ++lane) {
      events_[lane] = static_cast<std::uint64_t>(first) + lane * halves;
    }
  }

  template <int Count>
  QUARTET_INLINE void next(Value (&uniforms)[Count]) {
    constexpr int blocks = (Count + 3) / 4;
    Words state[blocks * halves][4];
    QUARTET_UNROLL
    for (int i = 0; i < blocks * halves; ++i) {
      state[i][0] = events_ + static_cast<std::uint64_t>(i % halves);
      state[i][1] = state[i][0] >> 32;
      state[i][2] = Words{} + static_cast<std::uint64_t>(i / halves);
      state[i][3] = Words{};
    }
    QUARTET_UNROLL
    for (std::uint64_t round = 0; round < 10; ++round) {
      QUARTET_UNROLL
      for (int i = 0; i < blocks * halves; ++i) mix(state[i], round);
    }
    QUARTET_UNROLL
    for (int k = 0; k < Count; ++k) {
      uniforms[k] =
          uniforms_from(state[k / 4 * halves][k % 4], state[k / 4 * halves + halves - 1][k % 4]);
    }
    events_ += static_cast<std::uint64_t>(simd::lanes<Value>);
  }

 private:
  /// A word lies in the low half of a lane, where it can be multiplied; the high half is ignored.
  using Words = simd::Words<Bits>;
  /// A vector of floats therefore takes two Words: one for even events, and one for odd ones.
  static constexpr int halves = 8 / sizeof(Real);

  QUARTET_INLINE void mix(Words (&words)[4], std::uint64_t round) const {
    const Words first = simd::multiply_low_halves<Bits>(words[0], Words{} + PHILOX_M4x32_0);
    const Words second = simd::multiply_low_halves<Bits>(words[2], Words{} + PHILOX_M4x32_1);
    words[0] = (second >> 32) ^ words[1] ^ (seed_ + round * PHILOX_W32_0);
    words[1] = second;
    words[2] = (first >> 32) ^ words[3] ^ ((seed_ >> 32) + round * PHILOX_W32_1);
    words[3] = first;
  }

  /// This does what uniform_of does, by writing the bits into the fraction of a number in [1, 2).
  static QUARTET_INLINE Value uniforms_from(const Words& even, [[maybe_unused]] const Words& odd) {
    Words bits;
    if constexpr (halves == 1) {
      bits = ((even << 20) & 0x000fffff'fff00000U) | 0x3ff00000'00000000U;
    } else {
      bits =
          ((even >> 9) & 0x007fffffU) | ((odd << 23) & 0x007fffff'00000000U) | 0x3f800000'3f800000U;
    }
    return Value(typename Value::register_type(bits)) - Value(1 - uniform_step<Real> / 2);
  }

  std::uint64_t seed_;
  Words events_{};
};

}  // namespace quartet::eemumu
