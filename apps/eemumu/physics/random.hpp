#pragma once

// The uniform random numbers of an event. They depend only on the seed and the event's number.

#include "common/kokkos_ext/vendor.hpp"  // before Random123, which it configures
#define R123_USE_SSE 0  // NOLINT: its vector types are of no use here, and slow to compile
#include <Random123/philox.h>

#include <cstdint>

#include "apps/eemumu/physics/phase_space.hpp"
#include "common/base/index.hpp"

namespace quartet::eemumu {

/// Where events come from.
struct Source {
  PhaseSpace phase_space = PhaseSpace::rambo;
  std::uint64_t seed = 0;
  Index common_batch = 0;  ///< events per seed of the original's stream; 0 for Philox

  QUARTET_INLINE bool is_common() const { return common_batch > 0; }
};

/// Philox4x32-10 makes blocks of four 32-bit words. An event takes block 0 and block 1 for its two
/// muons, and this block for unweighting.
inline constexpr int unweighting_block = 2;

QUARTET_INLINE philox4x32_ctr_t philox_block(std::uint64_t seed, std::uint64_t event, int block) {
  using Word = std::uint32_t;
  const philox4x32_ctr_t counter{{Word(event), Word(event >> 32), Word(block), 0}};
  const philox4x32_key_t key{{Word(seed), Word(seed >> 32)}};
  return philox4x32_R(10, counter, key);
}

/// A double takes all of a word, and a float its leading bits.
template <class Real>
inline constexpr int uniform_bits = sizeof(Real) == 8 ? 32 : 23;
template <class Real>
inline constexpr Real uniform_step = Real(1) / Real(std::uint64_t{1} << uniform_bits<Real>);

/// It gives the middle of the word's step, and so is never 0 or 1.
template <class Real>
QUARTET_INLINE Real uniform_of(std::uint32_t word) {
  return (Real(word >> (32 - uniform_bits<Real>)) + Real(0.5)) * uniform_step<Real>;
}

/// A stream gives the random numbers of consecutive events, from event `first` on. Each call of
/// next() fills in the first `count` numbers of one event.
class PhiloxStream {
 public:
  QUARTET_INLINE PhiloxStream(const Source& source, Index first)
      : seed_(source.seed), event_(first) {}

  template <int Count, class Real>
  QUARTET_INLINE void next(Real (&uniforms)[Count], int count = Count) {
    QUARTET_UNROLL
    for (int first = 0; first < Count; first += 4) {
      if (first >= count) continue;
      const philox4x32_ctr_t words = philox_block(seed_, event_, first / 4);
      QUARTET_UNROLL
      for (int k = 0; k < (Count < 4 ? Count : 4); ++k) {
        uniforms[first + k] = uniform_of<Real>(words.v[k]);
      }
    }
    ++event_;
  }

 private:
  std::uint64_t seed_;
  std::uint64_t event_;
};

/// The arithmetic of std::minstd_rand.
struct Minstd {
  static constexpr std::uint64_t modulus = 0x7fffffff;
  static constexpr std::uint64_t multiplier = 48271;

  static QUARTET_INLINE constexpr std::uint64_t times(std::uint64_t a, std::uint64_t b) {
    return a * b % modulus;
  }
  static QUARTET_INLINE constexpr std::uint64_t seeded(std::uint64_t seed) {
    return seed % modulus == 0 ? 1 : seed % modulus;
  }
  /// Multiplying the state by this factor skips so many outputs.
  static QUARTET_INLINE constexpr std::uint64_t leap(Index outputs) {
    std::uint64_t factor = 1;
    for (std::uint64_t square = multiplier; outputs > 0; outputs /= 2) {
      if (outputs % 2 == 1) factor = times(factor, square);
      square = times(square, square);
    }
    return factor;
  }
};

/// The stream of the original's --common. That seeds std::minstd_rand anew for each batch, makes
/// each uniform from two outputs, and deals them out to pages of 8 events. This class gives the
/// same numbers, but can start at any event.
class CommonStream : Minstd {
 public:
  QUARTET_INLINE CommonStream(const Source& source, Index first)
      : seed_(source.seed + first / source.common_batch),
        batch_(source.common_batch),
        event_(first % source.common_batch),
        state_(times(seeded(seed_), leap(per_page * (event_ / page) + 2 * (event_ % page)))) {}

  template <int Count, class Real>
  QUARTET_INLINE void next(Real (&uniforms)[Count], int count = Count) {
    constexpr std::uint64_t to_next_uniform = leap(2 * page);
    constexpr std::uint64_t to_next_event = leap(2);
    constexpr std::uint64_t to_next_page = leap(per_page - 2 * (page - 1));
    constexpr double range = modulus - 1;
    constexpr double margin = sizeof(Real) == 8 ? 0x1p-53 : 0x1p-24;
    std::uint64_t state = state_;
    QUARTET_UNROLL
    for (int k = 0; k < Count; ++k) {
      if (k >= count) continue;
      const double low = static_cast<double>(times(state, multiplier)) - 1;
      const double high = static_cast<double>(times(state, to_next_event)) - 1;
      const double u = (low + high * range) * (1 / (range * range));
      uniforms[k] = static_cast<Real>(u < margin ? margin : u > 1 - margin ? 1 - margin : u);
      state = times(state, to_next_uniform);
    }
    state_ = times(state_, ++event_ % page == 0 ? to_next_page : to_next_event);
    if (event_ < batch_) return;
    event_ = 0;
    state_ = seeded(++seed_);
  }

  /// A longer batch would repeat its events.
  static constexpr Index period = (Index{1} << 27) - 8;

 private:
  static constexpr Index page = 8;
  static constexpr Index per_page = 2 * most_uniforms * page;

  std::uint64_t seed_;
  Index batch_;
  Index event_;  ///< in its batch
  std::uint64_t state_;
};

/// Draws the random numbers of `events` events, from number `first` on.
template <class Real>
QUARTET_INLINE void draw_uniforms(const Source& source, Index first, int events,
                                  Real (*uniforms)[most_uniforms]) {
  const auto draw = [&](auto stream) QUARTET_INLINE_LAMBDA {
    for (int i = 0; i < events; ++i) stream.next(uniforms[i], uniforms_of(source.phase_space));
  };
  if (source.is_common()) return draw(CommonStream(source, first));
  draw(PhiloxStream(source, first));
}

}  // namespace quartet::eemumu
