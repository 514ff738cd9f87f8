#pragma once

// The uniforms of one event. They depend on its number and the seed, and on nothing else.

#include "common/kokkos_ext/vendor.hpp"  // before Random123, which it configures
#define R123_USE_SSE 0  // NOLINT: its vector types are of no use here, and slow to compile
#include <Random123/philox.h>

#include <cstdint>

#include "apps/eemumu/phase_space.hpp"
#include "common/base/index.hpp"

namespace quartet::eemumu {

/// Where events come from.
struct Source {
  PhaseSpace phase_space = PhaseSpace::rambo;
  std::uint64_t seed = 0;
  Index common_batch = 0;  ///< events per seed of the original's stream; 0 for Philox
};

/// Philox4x32-10 gives an event one block of four words per muon, and this one for unweighting.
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

/// The middle of the word's step, so never 0 or 1.
template <class Real>
QUARTET_INLINE Real uniform_of(std::uint32_t word) {
  return (Real(word >> (32 - uniform_bits<Real>)) + Real(0.5)) * uniform_step<Real>;
}

/// The events from `first` on.
class PhiloxStream {
 public:
  QUARTET_INLINE PhiloxStream(const Source& source, Index first)
      : seed_(source.seed), event_(first) {}

  template <int Count, class Real>
  QUARTET_INLINE void next(Real (&uniforms)[Count]) {
    QUARTET_UNROLL
    for (int first = 0; first < Count; first += 4) {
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
  /// The factor that skips so many outputs.
  static QUARTET_INLINE constexpr std::uint64_t leap(Index outputs) {
    std::uint64_t factor = 1;
    for (std::uint64_t square = multiplier; outputs > 0; outputs /= 2) {
      if (outputs % 2 == 1) factor = times(factor, square);
      square = times(square, square);
    }
    return factor;
  }
};

/// The original's --common: std::minstd_rand, seeded anew for each batch, with two outputs per
/// uniform, dealt out to pages of 8 events. This jumps to any event, which the library's cannot.
class CommonStream : Minstd {
 public:
  QUARTET_INLINE CommonStream(const Source& source, Index first)
      : seed_(source.seed + first / source.common_batch),
        batch_(source.common_batch),
        event_(first % source.common_batch),
        state_(times(seeded(seed_), leap(per_page * (event_ / page) + 2 * (event_ % page)))) {}

  template <int Count, class Real>
  QUARTET_INLINE void next(Real (&uniforms)[Count]) {
    constexpr std::uint64_t to_next_uniform = leap(2 * page);
    constexpr std::uint64_t to_next_event = leap(2);
    constexpr std::uint64_t to_next_page = leap(per_page - 2 * (page - 1));
    constexpr double range = modulus - 1;
    constexpr double margin = sizeof(Real) == 8 ? 0x1p-53 : 0x1p-24;
    std::uint64_t state = state_;
    QUARTET_UNROLL
    for (int k = 0; k < Count; ++k) {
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

template <class Stream>
struct StreamTag {
  using Type = Stream;
};

/// Calls `action` with the phase space as a compile-time constant, and a tag of the stream.
template <class Action>
void with_source(const Source& source, Action&& action) {
  with_phase_space(source.phase_space, [&](auto kind) {
    if (source.common_batch > 0) return action(kind, StreamTag<CommonStream>{});
    return action(kind, StreamTag<PhiloxStream>{});
  });
}

}  // namespace quartet::eemumu
