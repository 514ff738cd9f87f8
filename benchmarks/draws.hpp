#pragma once

// Random command lines for the apps.

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "common/index.hpp"

namespace quartet::benchmarks {

/// Gives the same numbers with every standard library, which its distributions do not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// From `least` to `most`, with equal chances for each octave.
  Index size(Index least, Index most);

  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[engine_() % values.size()];
  }

  Index below(Index count) { return static_cast<Index>(engine_() % count); }

 private:
  std::mt19937_64 engine_;
};

using Words = std::vector<std::string>;

struct Draw {
  Words problem;
  bool first_variant_has_widths = false;  ///< whether it takes --simd, as tuned does
};

/// A problem that the app's first variant solves in about a tenth of a second or less, and that
/// leaves work for each of this many ranks. Throws bad_input for an app that has no draws.
Draw draw_problem(const std::string& app, Index ranks, Dice& dice);

}  // namespace quartet::benchmarks
