#pragma once

// Random command lines for the apps.

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "common/base/index.hpp"

namespace quartet::benchmarks {

/// Draws random numbers. Unlike the standard distributions, it gives the same ones with every
/// library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// Draws from `least` to `most` on a logarithmic scale, so that small sizes are common.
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

struct Draws {
  /// Draws a problem that the app's first variant solves in about a tenth of a second or less, and
  /// that leaves work for each of this many ranks.
  Words (*problem)(Index ranks, Dice& dice);
  bool first_variant_has_widths = false;  ///< whether it takes --simd, as tuned does
};

/// Holds each app's Draws under the app's name.
const std::map<std::string, Draws>& draws_of_apps();

}  // namespace quartet::benchmarks
